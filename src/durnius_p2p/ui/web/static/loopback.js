// The socket to the player's own program. The page keeps no game of its own, so a new connection is as
// good as the old one, and one that cannot be made means that the program is gone.

/** @import { Message } from "wire" */
/** @import { Connect } from "./page.js" */

const RETRY_MILLISECONDS = 250;

/** @type {Connect} */
export function connect(onMessage, onGone) {
  const address = new URL("socket", location.href);
  address.protocol = "ws:";
  let socket = open();

  function open() {
    /** @type {Message | null} */
    let heard = null;
    const opened = new WebSocket(address);
    opened.onmessage = ({ data }) => {
      heard = /** @type {Message} */ (JSON.parse(data));
      try {
        onMessage(heard);
      } finally {
        post("drawn");
      }
    };
    opened.onclose = () => {
      if (!heard) onGone();
      else if (!heard.last) setTimeout(reopen, RETRY_MILLISECONDS);
    };
    return opened;
  }

  function reopen() {
    socket = open();
  }

  /** @param {string} text */
  function post(text) {
    if (socket.readyState === WebSocket.OPEN) socket.send(text);
  }

  return { send: (input) => post(JSON.stringify(input)) };
}
