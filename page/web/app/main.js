// The page's screens, by their addresses.

import { storage } from '../lib/memory.js';
import { notify } from './parts/notices.js';
import { keepSending } from './resend.js';
import { route } from './router.js';
import { attemptScreen } from './screens/attempt.js';
import { contestScreen } from './screens/contest.js';
import { contestsScreen } from './screens/contests.js';
import { historyScreen } from './screens/history.js';
import { homeScreen } from './screens/home.js';
import { organiseScreen } from './screens/organise.js';
import { newScreen, playScreen } from './screens/play.js';
import { profileScreen, signInScreen } from './screens/profile.js';
import { seriesScreen } from './screens/series.js';
import { titleScreen } from './screens/title.js';
import { watchScreen } from './screens/watch.js';

storage.addEventListener('failure', () =>
  notify(
    'storage',
    'This browser is not saving: its storage is blocked or full. New games and a new name will be lost when this page is closed, so keep their links.',
  ),
);
route({
  '': homeScreen,
  game: titleScreen,
  new: newScreen,
  play: playScreen,
  contests: contestsScreen,
  contest: contestScreen,
  series: seriesScreen,
  attempt: attemptScreen,
  watch: watchScreen,
  history: historyScreen,
  me: profileScreen,
  'sign-in': signInScreen,
  organise: organiseScreen,
});
keepSending();
