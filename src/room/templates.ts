// The records that commands start people off with.

import { oneLine } from '../base/text.ts';
import { stamp } from '../base/time.ts';
import { Document, type FieldValue } from '../record/document.ts';
import { SECTION_NAMES } from './fields.ts';
import { RESULT_LABELS } from './item-sections.ts';

type Fields = Record<string, FieldValue>;

export function briefTemplate(title: string, repos: string[], extra: Fields): Document {
  const blanks = { lead_session: '', sessions: [], code: '', closed: '', paused: '' };
  const doc = Document.create({ title, repos, ...blanks, ...extra }, SECTION_NAMES.brief);
  doc.setPreamble(`# ${oneLine(title)}`);
  return doc;
}

export function nowTemplate(at: Date): Document {
  const now = stamp(at);
  return Document.create({ phase: '', since: now, updated: now, waiting: '', resume: '' });
}

export function prdTemplate(title: string): Document {
  const fields = { id: 'PRD', title, status: 'draft', agreed: '', updated: '' };
  return withSignOff(Document.create(fields, SECTION_NAMES.prd));
}

export function refinementTemplate(id: string, title: string, links: Fields): Document {
  const fields = { id, title, status: 'draft', ...links, agreed: '', updated: '' };
  return withSignOff(Document.create(fields, SECTION_NAMES.refinement));
}

export function itemTemplate(id: string, title: string, fields: Fields): Document {
  const all = { id, title, state: 'todo', ...fields, agent: '', updated: '' };
  const doc = Document.create(all, SECTION_NAMES.item);
  doc.append(
    'Result',
    RESULT_LABELS.map((label) => `${label}:`),
  );
  return doc;
}

function withSignOff(doc: Document): Document {
  doc.append('Sign-off', ['Lead:', 'Owner:']);
  return doc;
}
