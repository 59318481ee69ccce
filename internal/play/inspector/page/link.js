// The connection to the game: commands go out as lines, and replies come back by type.

export const address = new URL("link", location.href).href.replace(/^http/, "ws");
const socket = new WebSocket(address);
socket.binaryType = "arraybuffer";
const listeners = new Map();

// on listens for a type of reply, or for "open", "close" or "pixels".
export function on(type, listener) {
  listeners.set(type, [...(listeners.get(type) ?? []), listener]);
}

export function send(...words) {
  if (socket.readyState === WebSocket.OPEN) socket.send(words.join(" "));
}

export const hangUp = () => socket.close();

// paced returns a send for a stream of commands of which only the newest
// matters, as in a drag. It keeps one in flight, until a reply of the type comes.
export function paced(replyType) {
  let busy = false;
  let waiting = null;
  const next = () => {
    busy = waiting !== null;
    if (busy) send(...waiting);
    waiting = null;
  };
  on(replyType, next);
  on("error", next);
  return (...words) => {
    waiting = words;
    if (!busy) next();
  };
}

function emit(type, message) {
  for (const listener of listeners.get(type) ?? []) listener(message);
}

socket.onopen = () => emit("open");
socket.onclose = () => emit("close");
socket.onmessage = ({ data }) => {
  if (data instanceof ArrayBuffer) return emit("pixels", data);
  const message = JSON.parse(data);
  emit(message.type, message);
};
