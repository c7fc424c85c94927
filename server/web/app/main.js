// The page's screens, by their addresses.

import { keepSending } from './outbox.js';
import { route } from './router.js';
import { attemptScreen } from './screens/attempt.js';
import { contestScreen } from './screens/contest.js';
import { contestsScreen } from './screens/contests.js';
import { historyScreen } from './screens/history.js';
import { homeScreen } from './screens/home.js';
import { organiseScreen } from './screens/organise.js';
import { newScreen, playScreen } from './screens/play.js';
import { profileScreen, signInScreen } from './screens/profile.js';
import { titleScreen } from './screens/title.js';
import { watchScreen } from './screens/watch.js';

route({
  '': homeScreen,
  game: titleScreen,
  new: newScreen,
  play: playScreen,
  contests: contestsScreen,
  contest: contestScreen,
  attempt: attemptScreen,
  watch: watchScreen,
  history: historyScreen,
  me: profileScreen,
  'sign-in': signInScreen,
  organise: organiseScreen,
});
keepSending();
