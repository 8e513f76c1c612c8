// The stand-in's GraphQL. Every query is validated against GitHub's published schema and executed
// on it, so a field that GitHub lacks, or a reply of the wrong shape, is an error here too.
import { schema as published } from '@octokit/graphql-schema';
import { buildClientSchema, GraphQLError, graphql, type IntrospectionQuery } from 'graphql';
import type { Check, GitHubStandIn, Pull, Remark, Review } from './github.ts';

const schema = buildClientSchema(published.json as IntrospectionQuery, { assumeValid: true });

type Paging = { first?: number; last?: number; after?: string };

export function answerGraphQL(github: GitHubStandIn, request: string) {
  const { query, variables } = JSON.parse(request);
  return graphql({ schema, source: query, variableValues: variables, rootValue: rootOf(github) });
}

function notFound(what: string): never {
  throw new GraphQLError(`Could not resolve to ${what}.`, { extensions: { type: 'NOT_FOUND' } });
}

function rootOf(github: GitHubStandIn) {
  function connection<Node>(all: Node[]) {
    return ({ first, last, after = '0' }: Paging) => {
      if ((first ?? last ?? 0) > 100) throw new GraphQLError('Requesting more than 100 records.');
      const start = Number(after);
      const end = start + Math.min(first ?? all.length, github.pageSize);
      const nodes = last ? all.slice(-last) : all.slice(start, end);
      const pageInfo = { hasNextPage: !last && end < all.length, endCursor: String(end) };
      return { nodes, pageInfo, totalCount: all.length };
    };
  }

  const user = (login: string) => ({ __typename: 'User', id: `user ${login}`, login });

  function remark(pull: Pull, { id, author, body }: Remark) {
    return {
      ...{ id, body, url: `${pull.url}#${id}`, author: user(author), isMinimized: false },
      // As on GitHub, a member of the organisation need not have write access.
      authorAssociation: 'MEMBER',
      viewerDidAuthor: author === github.login,
    };
  }

  function review(pull: Pull, given: Review) {
    const lines = given.lines.map((line) => ({ ...line, originalLine: line.line }));
    return {
      ...remark(pull, given),
      __typename: 'PullRequestReview',
      state: given.state,
      authorCanPushToRepository: github.writers.has(given.author),
      comments: connection(lines),
    };
  }

  function check({ id, name, conclusion, log }: Check) {
    if (log === undefined) {
      return { __typename: 'StatusContext', context: name, state: conclusion ?? 'PENDING' };
    }
    const checkSuite = { workflowRun: { workflow: { name: 'CI' } } };
    const detailsUrl = `https://github.com/runs/${id}`;
    return { __typename: 'CheckRun', databaseId: id, name, conclusion, detailsUrl, checkSuite };
  }

  function rollup(pull: Pull) {
    const head = pull.checks.length > 0 ? github.headOf(pull) : '';
    const checks = pull.checks.filter(({ commit }) => commit === head);
    if (checks.length === 0) return null;
    const id = `checks ${pull.number}`;
    return { __typename: 'StatusCheckRollup', id, contexts: connection(checks.map(check)) };
  }

  function pullRequest(pull: Pull) {
    const reviews = pull.reviews.map((it) => review(pull, it));
    const opinions = reviews.filter(
      (it) => it.authorCanPushToRepository && it.state !== 'COMMENTED',
    );
    return {
      ...pull,
      __typename: 'PullRequest',
      id: `pull ${pull.number}`,
      isDraft: pull.draft,
      isCrossRepository: pull.headRepo !== pull.repo,
      headRefName: pull.branch,
      headRefOid: () => github.headOf(pull),
      headRepositoryOwner: user(pull.headRepo.split('/')[0] ?? ''),
      baseRefName: pull.base,
      updatedAt: new Date(0).toISOString(),
      mergeCommit: pull.mergeCommit ? { oid: pull.mergeCommit } : null,
      statusCheckRollup: () => rollup(pull),
      comments: connection(pull.comments.map((it) => remark(pull, it))),
      reviews: connection(reviews),
      latestOpinionatedReviews: connection(opinions.slice(-1)),
    };
  }

  function repository({ owner, name }: { owner: string; name: string }) {
    const repo = `${owner}/${name}`;
    if (!github.repos.has(repo)) notFound(`a Repository with the name '${repo}'`);
    const pulls = github.pulls.filter((pull) => pull.repo === repo);
    type Filter = Paging & { headRefName?: string; states?: string[] };
    return {
      ...{ id: repo, name, owner: user(owner), defaultBranchRef: { name: 'main' } },
      ...{ url: `https://github.com/${repo}`, sshUrl: `git@github.com:${repo}.git` },
      ...{ hasIssuesEnabled: true, hasWikiEnabled: false, viewerPermission: 'WRITE' },
      ...{ mergeCommitAllowed: true, rebaseMergeAllowed: true, squashMergeAllowed: true },
      issue: ({ number }: { number: number }) =>
        github.issues.find((it) => it.repo === repo && it.number === number) ??
        notFound('an Issue'),
      pullRequest: ({ number }: { number: number }) =>
        pullRequest(pulls.find((pull) => pull.number === number) ?? notFound('a PullRequest')),
      pullRequests({ headRefName, states, ...paging }: Filter) {
        const found = pulls.filter(
          ({ branch, state }) =>
            (headRefName ?? branch) === branch && (states ?? [state]).includes(state),
        );
        return connection(found.map(pullRequest))(paging);
      },
    };
  }

  function node({ id }: { id: string }) {
    for (const pull of github.pulls) {
      if (id === `pull ${pull.number}`) return pullRequest(pull);
      if (id === `checks ${pull.number}`) return rollup(pull);
      const found = pull.reviews.find((it) => it.id === id);
      if (found) return review(pull, found);
    }
    return notFound(`a node with the global id of '${id}'`);
  }

  type NewPull = Record<'repositoryId' | 'baseRefName' | 'headRefName' | 'title' | 'body', string>;

  function createPullRequest({ input }: { input: NewPull & { draft: boolean } }) {
    const { repositoryId: repo, baseRefName: base, headRefName, title, body, draft } = input;
    const [branch = '', owner] = headRefName.split(':').reverse();
    const headRepo = owner ? repo.replace(/^[^/]+/, owner) : repo;
    const pull = github.openPull({ repo, headRepo, branch, base, title, body, draft });
    return { pullRequest: pullRequest(pull) };
  }

  return { repository, node, createPullRequest, viewer: user(github.login) };
}
