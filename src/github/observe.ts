// Asks GitHub how pull requests stand. One request covers many of them.

import type { PullRequestStatus } from '../room/pull-request.ts';
import { shortHash } from '../room/record.ts';
import type { Numbered } from './address.ts';
import { type Answer, allNodes, type GitHub, graphql, PAGE_INFO, type Page } from './gh.ts';

/** So many cost one point of the 5,000 that GitHub allows in an hour. */
export const PULLS_PER_REQUEST = 25;

export type Check = {
  name: string;
  /** `stopped` is cancelled or stale: not passed, and nothing that a change could fix. */
  result: 'passed' | 'pending' | 'failed' | 'stopped';
  url: string;
  /** What the check says of itself. */
  summary: string;
  /** Its id in GitHub Actions, where it has a log. */
  job?: number;
};

export type Observed = Numbered &
  Pick<PullRequestStatus, 'draft' | 'review'> & {
    id: string;
    state: 'open' | 'merged' | 'closed';
    head: string;
    base: string;
    mergeCommit?: string;
    /** Absent while GitHub is still working it out. */
    conflicts?: boolean;
    checks: Check[];
    /** Changes with each new comment or review, and is empty while there are none. */
    commentsVersion: string;
  };

const CHECKS = `${PAGE_INFO} nodes {
  ... on CheckRun {
    name conclusion title detailsUrl databaseId
    checkSuite { workflowRun { workflow { name } } }
  }
  ... on StatusContext { context state description targetUrl }
}`;

const FIELDS = `fragment Fields on PullRequest {
  id state isDraft mergeable reviewDecision headRefOid baseRefName updatedAt
  mergeCommit { oid }
  comments { totalCount }
  reviews { totalCount }
  latestOpinionatedReviews(last: 20, writersOnly: true) { nodes { state } }
  statusCheckRollup { id contexts(first: 100) { ${CHECKS} } }
}`;

const MORE_CHECKS = `query($id: ID!, $after: String!) {
  node(id: $id) { ... on StatusCheckRollup { contexts(first: 100, after: $after) { ${CHECKS} } } }
}`;

type CheckNode =
  | { context: string; state: string; description: string | null; targetUrl: string | null }
  | {
      name: string;
      conclusion: string | null;
      title: string | null;
      detailsUrl: string | null;
      databaseId: number | null;
      checkSuite: { workflowRun: { workflow: { name: string } } | null };
    };

type PullNode = {
  id: string;
  state: 'OPEN' | 'MERGED' | 'CLOSED';
  isDraft: boolean;
  mergeable: 'MERGEABLE' | 'CONFLICTING' | 'UNKNOWN';
  reviewDecision: string | null;
  headRefOid: string;
  baseRefName: string;
  updatedAt: string;
  mergeCommit: { oid: string } | null;
  comments: { totalCount: number };
  reviews: { totalCount: number } | null;
  latestOpinionatedReviews: { nodes: ({ state: string } | null)[] | null } | null;
  statusCheckRollup: { id: string; contexts: Page<CheckNode> } | null;
};

const STATES = { OPEN: 'open', MERGED: 'merged', CLOSED: 'closed' } as const;

const RESULTS: Record<string, Check['result']> = {
  SUCCESS: 'passed',
  NEUTRAL: 'passed',
  SKIPPED: 'passed',
  FAILURE: 'failed',
  ERROR: 'failed',
  TIMED_OUT: 'failed',
  STARTUP_FAILURE: 'failed',
  CANCELLED: 'stopped',
  STALE: 'stopped',
};

/** One entry for each address, which is absent when GitHub does not show that pull request. */
export async function observePullRequests(
  github: GitHub,
  addresses: Numbered[],
): Promise<Answer<(Observed | undefined)[]>> {
  const parts = addresses.map(
    ({ owner, name, number }, index) =>
      `p${index}: repository(owner: "${owner}", name: "${name}") { pullRequest(number: ${number}) { ...Fields } }`,
  );
  type Data = Record<string, { pullRequest: PullNode | null } | null>;
  const answer = await graphql<Data>(github, `query { ${parts.join('\n')} } ${FIELDS}`);
  const data: (Observed | undefined)[] = [];
  for (const [index, address] of addresses.entries()) {
    const node = answer.data[`p${index}`]?.pullRequest;
    data.push(node ? observedFrom(address, node, await checksOf(github, node)) : undefined);
  }
  return { ...answer, data };
}

function observedFrom(address: Numbered, node: PullNode, checks: Check[]): Observed {
  const counts = [node.comments.totalCount, node.reviews?.totalCount ?? 0];
  return {
    ...address,
    id: node.id,
    state: STATES[node.state],
    draft: node.isDraft,
    head: node.headRefOid,
    base: node.baseRefName,
    mergeCommit: node.mergeCommit?.oid,
    conflicts: node.mergeable === 'UNKNOWN' ? undefined : node.mergeable === 'CONFLICTING',
    review: reviewOf(node),
    checks,
    commentsVersion: counts.some(Boolean) ? shortHash(`${counts} ${node.updatedAt}`) : '',
  };
}

/** GitHub gives a decision only where the branch's rules require a review. */
function reviewOf({ reviewDecision, latestOpinionatedReviews }: PullNode): Observed['review'] {
  const verdicts = reviewDecision
    ? [reviewDecision]
    : (latestOpinionatedReviews?.nodes ?? []).map((review) => review?.state);
  if (verdicts.includes('CHANGES_REQUESTED')) return 'changes_requested';
  if (verdicts.includes('APPROVED')) return 'approved';
  return reviewDecision ? 'required' : 'none';
}

async function checksOf(github: GitHub, { statusCheckRollup: rollup }: PullNode): Promise<Check[]> {
  const nodes = await allNodes(rollup?.contexts, async (after) => {
    type Data = { node: { contexts: Page<CheckNode> } | null };
    const { data } = await graphql<Data>(github, MORE_CHECKS, { id: rollup?.id, after });
    return data.node?.contexts;
  });
  // A check that was run again is listed twice, and the later run has the higher id.
  const checks = nodes.map(checkFrom).sort((one, other) => (one.job ?? 0) - (other.job ?? 0));
  return [...new Map(checks.map((check) => [check.name, check])).values()];
}

function checkFrom(node: CheckNode): Check {
  if ('context' in node) {
    const result = RESULTS[node.state] ?? 'pending';
    return {
      name: node.context,
      result,
      url: node.targetUrl ?? '',
      summary: node.description ?? '',
    };
  }
  const workflow = node.checkSuite.workflowRun?.workflow.name;
  return {
    name: workflow ? `${workflow} / ${node.name}` : node.name,
    result: RESULTS[node.conclusion ?? ''] ?? 'pending',
    url: node.detailsUrl ?? '',
    summary: node.title ?? '',
    job: (workflow && node.databaseId) || undefined,
  };
}
