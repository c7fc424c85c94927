// The organiser's view of one series: its entries, closing or deleting it, and the way to each round.

import { path, request } from '../api.js';
import { allGames } from '../catalog.js';
import { downloads } from '../parts/access.js';
import { entriesCard, sheetScreen } from '../parts/entries.js';
import { copyable } from '../parts/forms.js';
import { buttonRow, card, linkButton } from '../parts/layout.js';
import { hasClosedRound, roundList, seriesBadges, seriesTerms, seriesTitle } from '../parts/series.js';
import { linkTo } from '../router.js';
import { closeButton, deleteButton, manageHeading } from './manage.js';

/**
 * @param {import('../router.js').Visit} visit
 * @param {string} token
 */
export async function manageSeriesScreen(visit, token) {
  const { id, query, show, signal } = visit;
  const [address, home, link] = [path`series/${id}`, path`#/organise/${id}?series`, linkTo(path`#/series/${id}`)];
  const auth = { token, signal };
  /** @type {[import('../answers.js').Series, import('../catalog.js').Game[]]} */
  const [series, games] = await Promise.all([request(address, auth), allGames(signal)]);
  const title = seriesTitle(series, games);
  if (query.has('sheet')) return sheetScreen(visit, address, { title, link, back: home, token });

  const current = series.current && (await request(path`contests/${series.current}`, auth));
  const summary = card(
    seriesBadges(series),
    seriesTerms(series),
    copyable('Link for players', link),
    copyable('Public key', series.public_key),
    buttonRow(
      !series.daily && series.state !== 'closed' && closeButton('series', address, token),
      !series.daily && deleteButton('series', address, token),
      linkButton('Leaderboard', path`#/series/${id}`),
    ),
    downloads(address, id, token, { closed: await hasClosedRound(id, auth), running: current?.kind === 'open' }),
  );
  const [entries, rounds] = await Promise.all([
    series.entrants !== null && entriesCard(address, series, `${home}&sheet`, auth),
    roundList(series, games, 'organise', auth),
  ]);
  show(title, manageHeading(title), summary, entries, rounds);
}
