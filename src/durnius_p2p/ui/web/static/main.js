// The page on a computer, where the player's own program is at the other end of a socket.

import { connect } from "./loopback.js";
import { start } from "./page.js";

start(connect);
