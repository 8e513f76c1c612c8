// A pull request's reviews and comments, and whether each writer has write access.
import { fullName } from './address.ts';
import { allNodes, type GitHub, graphql, PAGE_INFO, type Page, parseReply, rest } from './gh.ts';
import type { Observed } from './observe.ts';

/** A comment, or a review together with its comments on lines. */
export type Comment = {
  id: string;
  author: string;
  url: string;
  body: string;
  /** A review's state, such as `CHANGES_REQUESTED`. */
  verdict?: string;
  lines: LineComment[];
  /** The writer may push to the repo, or is the owner of rooms. */
  isTrusted: boolean;
  /** GitHub would not say, as it does not to someone who works from a fork. */
  isAccessUnknown: boolean;
};

export type LineComment = {
  path: string;
  /** `line` is null once the code has changed, and all are null for a comment on a whole file. */
  line: number | null;
  startLine: number | null;
  originalLine: number | null;
  diffHunk: string;
  body: string;
};

type CommentNode = {
  id: string;
  url: string;
  body: string;
  author: { __typename: string; login: string } | null;
  authorAssociation: string;
  viewerDidAuthor: boolean;
  isMinimized: boolean;
};

type ReviewNode = CommentNode & {
  state: string;
  authorCanPushToRepository: boolean;
  comments: Page<LineComment>;
};

const COMMENT =
  'id url body author { __typename login } authorAssociation viewerDidAuthor isMinimized';
const LINES = 'path line startLine originalLine diffHunk body';
const REVIEW = `${COMMENT} state authorCanPushToRepository
  comments(first: 100) { ${PAGE_INFO} nodes { ${LINES} } }`;

/** Oldest first within each kind. */
export async function readComments(github: GitHub, pull: Observed): Promise<Comment[]> {
  const onPull = { id: pull.id, type: 'PullRequest' };
  const reviews = await readAll<ReviewNode>(github, { ...onPull, field: 'reviews', of: REVIEW });
  const plain = await readAll<CommentNode>(github, { ...onPull, field: 'comments', of: COMMENT });
  const writers = new Map<string | undefined, boolean | undefined>(
    reviews.map((it) => [it.author?.login, it.authorCanPushToRepository]),
  );

  const comments: Comment[] = [];
  for (const review of reviews.filter((it) => it.state !== 'PENDING' && !it.isMinimized)) {
    const source = { id: review.id, type: 'PullRequestReview', field: 'comments', of: LINES };
    const lines = await readAll(github, source, review.comments);
    const { state: verdict, authorCanPushToRepository } = review;
    comments.push({ ...commentFrom(review, authorCanPushToRepository), verdict, lines });
  }
  for (const node of plain.filter(({ isMinimized }) => !isMinimized)) {
    const login = node.author?.login;
    if (!writers.has(login)) writers.set(login, await canWrite(github, pull, node));
    comments.push(commentFrom(node, writers.get(login)));
  }
  return comments.filter(({ body, lines }) => body.trim() !== '' || lines.length > 0);
}

function commentFrom(node: CommentNode, canPush: boolean | undefined): Comment {
  const { id, url, body, author, viewerDidAuthor } = node;
  // A bot may repeat anyone's words, and may share its login with a person.
  const isTrusted = viewerDidAuthor || (canPush === true && author?.__typename === 'User');
  const isAccessUnknown = canPush === undefined;
  return { id, url, body, author: author?.login ?? 'ghost', lines: [], isTrusted, isAccessUnknown };
}

/** A member or a collaborator may have read access only. Nothing when it cannot be looked up. */
async function canWrite(github: GitHub, pull: Observed, node: CommentNode) {
  const { author, authorAssociation, viewerDidAuthor } = node;
  if (viewerDidAuthor || authorAssociation === 'OWNER') return true;
  if (author?.__typename !== 'User') return false;
  const path = `repos/${fullName(pull)}/collaborators/${encodeURIComponent(author.login)}/permission`;
  const reply = await rest(github, path);
  if (reply === undefined) return undefined;
  const { permission } = parseReply<{ permission: string }>(github, reply);
  return permission === 'admin' || permission === 'write';
}

/** The connection `field` of the object with this id and type, and the fields `of` its nodes. */
type Connection = { id: string; type: string; field: string; of: string };

async function readAll<Node>(
  github: GitHub,
  { id, type, field, of }: Connection,
  first?: Page<Node>,
): Promise<Node[]> {
  const query = `query($id: ID!, $after: String) { node(id: $id) { ... on ${type} {
    page: ${field}(first: 100, after: $after) { ${PAGE_INFO} nodes { ${of} } }
  } } }`;
  const pageAfter = async (after?: string) => {
    type Data = { node: { page: Page<Node> | null } | null };
    return (await graphql<Data>(github, query, { id, after })).data.node?.page ?? undefined;
  };
  return allNodes(first ?? (await pageAfter()), pageAfter);
}
