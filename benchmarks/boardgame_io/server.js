// A two-player trick-taking game on boardgame.io. Prints its port once it listens.
//
// node server.js FOLDER    keeps the matches in files
// node server.js           keeps them in memory

const { INVALID_MOVE } = require("boardgame.io/core");
const { FlatFile, Origins, Server } = require("boardgame.io/server");

const RANKS = 13;
const HAND = 8;
const suit = (card) => Math.floor(card / RANKS);
const other = (player) => (player === "0" ? "1" : "0");

function play({ G, playerID, events }, index) {
  const hand = G.hands[playerID];
  if (!Number.isInteger(index) || index < 0 || index >= hand.length) return INVALID_MOVE;
  const [card] = hand.splice(index, 1);
  if (G.led === null) {
    G.led = card;
    events.endTurn();
    return;
  }
  const winner = suit(card) === suit(G.led) && card > G.led ? playerID : other(playerID);
  G.tricks[winner] += 1;
  G.led = null;
  events.endTurn({ next: winner });
}

const game = {
  name: "tricks",
  minPlayers: 2,
  maxPlayers: 2,
  setup: ({ random }) => {
    const deck = random.Shuffle([...Array(4 * RANKS).keys()]);
    return { hands: [deck.slice(0, HAND), deck.slice(HAND, 2 * HAND)], led: null, tricks: [0, 0] };
  },
  playerView: ({ G, playerID }) => ({
    ...G,
    hands: G.hands.map((hand, seat) => (String(seat) === playerID ? hand : hand.map(() => null))),
  }),
  moves: { play },
  endIf: ({ G }) => (G.hands.every((hand) => hand.length === 0) ? { tricks: G.tricks } : undefined),
};

// FlatFile writes through node-persist, which package.json holds at 3.1.0. In 3.1.3 and 4.0.4 a write
// can wait for a one-second timer, which slows a lone table to a few moves a second.
const folder = process.argv[2];
const server = Server({
  games: [game],
  origins: [Origins.LOCALHOST],
  db: folder ? new FlatFile({ dir: folder }) : undefined,
});

// run() has no option for the address, but hands `port` to Node's listen(), which takes one.
// The lobby API shares that listener.
server.run({ port: { host: "127.0.0.1", port: 0 } }).then(({ appServer }) => {
  console.log(appServer.address().port);
});
