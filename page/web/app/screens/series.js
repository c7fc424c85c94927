// One series: its terms, the way in, its table and its rounds.

import { html } from '../../lib/dom.js';
import { player } from '../account.js';
import { path } from '../api.js';
import { allGames } from '../catalog.js';
import { lookAt } from '../entry.js';
import { codeButton, downloads, evidence, showHidden } from '../parts/access.js';
import { buttonRow, card, linkButton, warning } from '../parts/layout.js';
import { leaderboard, ownEntry } from '../parts/leaderboard.js';
import { named } from '../parts/lists.js';
import { TABLES, hasClosedRound, roundList, seriesBadges, seriesTerms, seriesTitle } from '../parts/series.js';

/** @param {import('../router.js').Visit} visit */
export async function seriesScreen(visit) {
  const { id, show, signal } = visit;
  const address = path`series/${id}`;
  const { found, token, problem } = await lookAt(address, signal);
  if (!found) return showHidden(visit, 'series', address, problem);
  /** @type {import('../answers.js').Series} */
  const series = found;
  const [me, auth] = [player(), { token, signal }];
  const [games, own] = await Promise.all([allGames(signal), me && ownEntry(address, me.id, auth)]);
  const layout = { rule: `What counts: ${TABLES[series.table].toLowerCase()}.`, ties: series.ties };
  const [table, rounds, closed] = await Promise.all([
    leaderboard(address, layout, own, auth),
    roundList(series, games, 'contest', auth),
    hasClosedRound(id, auth),
  ]);
  const title = seriesTitle(series, games);
  const needsCode = series.entrants !== null && !series.entered && series.state !== 'closed' && !problem;
  show(
    title,
    html('h1', {}, named(title)),
    card(
      seriesBadges(series),
      seriesTerms(series),
      problem && warning(problem),
      buttonRow(
        needsCode && codeButton(address),
        series.current &&
          linkButton('This round', path`#/contest/${series.current}`, needsCode ? undefined : 'primary'),
      ),
    ),
    table,
    rounds,
    evidence(
      downloads(address, id, series.private ? token : undefined, { closed }),
      'every game of the rounds that have closed',
    ),
  );
}
