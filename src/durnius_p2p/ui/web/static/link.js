// The socket to the player's own program: scenes come in, commands go out. The page keeps no game of its
// own, so a new connection is as good as the old one, and one that cannot be made means the program is gone.

const RETRY_MILLISECONDS = 250;

let socket = null;

export function connect(onMessage, onGone) {
  const address = new URL("socket", location.href);
  address.protocol = "ws:";
  let heard = null;
  socket = new WebSocket(address);
  socket.onmessage = ({ data }) => {
    heard = JSON.parse(data);
    try {
      onMessage(heard);
    } finally {
      post({ type: "drawn" });
    }
  };
  socket.onclose = () => {
    if (!heard) onGone();
    else if (!heard.last) setTimeout(connect, RETRY_MILLISECONDS, onMessage, onGone);
  };
}

export const send = (command) => post({ type: "choose", command });

function post(message) {
  if (socket.readyState === WebSocket.OPEN) socket.send(JSON.stringify(message));
}
