/** A trusted page's line to Python. Qt gives it to the top frame only. */

interface Bridge {
  sent: { connect(receive: (text: string) => void): void };
  receive(text: string): void;
  connected(): void;
}

declare const qt: { webChannelTransport: unknown };
declare const QWebChannel: new (
  transport: unknown,
  ready: (channel: { objects: { bridge: Bridge } }) => void,
) => unknown;

/** Python holds its messages back until this has run. Returns the way to send JSON text. */
export function connect(receive: (text: string) => void): (text: string) => void {
  let bridge: Bridge | undefined;
  void new QWebChannel(qt.webChannelTransport, (channel) => {
    bridge = channel.objects.bridge;
    let text = "";
    bridge.sent.connect((piece) => {
      text += piece.slice(1);
      if (piece[0] === "+") return; // more follows
      const whole = text;
      text = "";
      receive(whole);
    });
    bridge.connected();
  });
  return (text) => bridge?.receive(text);
}
