// Made from gm_assistant/phones, which explains each field, by: python -m tests.phone_page.make_types
declare namespace gma {
  type LARGEST_MESSAGE = 16384;
  type LONGEST_TEXT = 1000;
  type LONGEST_SEARCH = 100;
  type MOST_SETTINGS = 100;
  type MOST_WOUNDS = 100;
  type MOST_WAITING = 20;
  type MOST_PHONES_TO_A_SEAT = 8;
  type MOST_SPECTATORS = 24;
  type MOST_CONNECTIONS = 200;
  type MESSAGES_A_SECOND = 10;
  type MESSAGES_AT_ONCE = 40;
  type PATIENCE = 30;
  type LOG_LINES = 40;
  type REVOKED = 4401;
  type CROWDED = 4409;
  type TOO_FAST = 4429;
  type Inquiry = Ping | Search | Read | Ask | Measure;
  type PlayerTap = Note | Move | Casualties | Report;
  type RemoteTap = Next | Undo | Casualties | Answer | Roll | Enter | Accept | Refuse | Whisper | Reveal;
  type Incoming = Ping | Search | Read | Ask | Measure | Note | Move | Casualties | Report | Next | Undo | Answer | Roll | Enter | Accept | Refuse | Whisper | Reveal;
  type Response = Numbers | Findings | Article | Measured | Done | Refused | Pong;
  interface Run { text: string; tags: Array<string>; }
  interface Block { sort: string; runs: Array<Run>; marker: string; depth: number; rows: Array<Array<Array<Run>>>; }
  interface Table { title: string; columns: Array<string>; rows: Array<Array<string>>; }
  interface Choice { id: string; text: string; }
  interface Turn { turn: string; side: string; colour: string; phase: string; crib: string; is_yours: boolean; timers: Array<string>; }
  interface Passage { id: string; part: string; heading: string; text: Array<Block>; secret: string; is_revealed: boolean; reveal_to: Array<Choice>; }
  interface Mark { words: string; icon: string; importance: string; }
  interface Figure { label: string; text: string; }
  interface Profile { name: string; stats: Array<Figure>; gear: string; }
  interface Gear { name: string; figures: Array<Figure>; rules: string; }
  interface Victim { id: string; name: string; wounds: string; }
  interface Unit { id: string; name: string; letter: string; side: string; colour: string; is_own: boolean; is_in_play: boolean; strength: string; marks: Array<Mark>; can_move: boolean; victims: Array<Victim>; profiles: Array<Profile>; gear: Array<Gear>; rules: Array<Choice>; notes: string; }
  interface Question { procedure: string; unit: string; target: string; reminder: string; }
  interface Due { id: string; title: string; subject: string; reason: string; score: string; basis: string; choices: Array<Choice>; question: Question | null; }
  interface Shape { points: string; stroke: string; fill: string; weight: number; is_dashed: boolean; is_closed: boolean; opacity: number; }
  interface Lettering { text: string; x: number; y: number; size: number; ink: string; }
  interface Scenery { width: number; depth: number; ground: string; shapes: Array<Shape>; labels: Array<Lettering>; description: string; }
  interface Token { unit: string; description: string; x: number; y: number; shapes: Array<Shape>; icons: Array<Lettering>; words: Array<Lettering>; }
  interface Toss { sides: Array<number>; faces: Array<number>; total: number | null; success: boolean | null; }
  interface Dice { title: string; needs: string; result: string; tosses: Array<Toss>; opposing: number; }
  interface Happening { when: string; text: string; result: string; dice: Array<Dice>; }
  interface Whispered { id: string; when: string; to: string; text: string; }
  interface Requested { id: string; when: string; side: string; text: string; fate: "accepted" | "refused" | "waiting"; remark: string; unit: string; point: [number, number] | null; due: string; }
  interface Remote { next_phase: string; undo: string; sides: Array<Choice>; }
  interface View { role: "gm" | "player" | "spectator"; seat: string; colour: string; battle: string; step: string; turn: Turn; brief: Array<Passage>; units: Array<Unit>; due: Array<Due>; procedures: Array<string>; likely: Question | null; scenery: Scenery; tokens: Array<Token>; log: Array<Happening>; whispers: Array<Whispered>; requests: Array<Requested>; remote: Remote | null; }
  interface Score { name: string; text: string; die: string; reasons: string; }
  interface Cell { text: string; is_chosen: boolean; settings: Record<string, number>; }
  interface GridRow { title: string; cells: Array<Cell>; }
  interface Grid { title: string; covers: Array<string>; rows: Array<GridRow>; }
  interface Control { key: string; label: string; sort: string; value: number; low: number; high: number; step: number; options: Array<string>; is_rare: boolean; scale: number; is_overruled: boolean; }
  interface Strip { title: string; detail: string; scores: Array<Score>; controls: Array<Control>; }
  interface Tally { id: string; label: string; most: number; }
  interface Numbers { type: "numbers"; grid: Grid | null; strips: Array<Strip>; controls: Array<Control>; notes: Array<string>; caution: string; has_target: boolean; can_roll: boolean; can_enter: boolean; tallies: Array<Tally>; results: Array<Choice>; }
  interface Found { id: string; name: string; kind: string; }
  interface Findings { type: "findings"; entries: Array<Found>; }
  interface Article { type: "article"; name: string; source: string; tables: Array<Table>; text: Array<Block>; see: Array<Choice>; }
  interface Measured { type: "measured"; text: string; warning: string; }
  interface Done { type: "done"; text: string; dice: Array<Dice>; }
  interface Refused { type: "refused"; text: string; }
  interface Pong { type: "pong"; }
  interface Update { type: "update"; view: Partial<Record<keyof View, unknown>>; }
  interface Reply { type: "reply"; id: string; response: Numbers | Findings | Article | Measured | Done | Refused | Pong; }
  interface Message { type: "message"; id: string; }
  interface Ping { type: "ping"; id: string; }
  interface Search { type: "search"; id: string; text: string; }
  interface Read { type: "read"; id: string; entry: string; }
  interface Query { procedure: string; unit: string; target: string; reminder?: string; settings?: Record<string, number>; }
  interface Ask { type: "ask"; id: string; query: Query; }
  interface Measure { type: "measure"; id: string; unit: string; x: number; y: number; }
  interface Tap { type: "tap"; id: string; seen: string; }
  interface Note { type: "note"; id: string; seen: string; text: string; }
  interface Move { type: "move"; id: string; seen: string; unit: string; x: number; y: number; }
  interface Casualties { type: "casualties"; id: string; seen: string; unit: string; wounds?: number; model?: string; }
  interface Report { type: "report"; id: string; seen: string; due: string; choice: string; }
  interface Next { type: "next"; id: string; seen: string; }
  interface Undo { type: "undo"; id: string; seen: string; }
  interface Answer { type: "answer"; id: string; seen: string; due: string; choice: string; }
  interface Roll { type: "roll"; id: string; seen: string; query: Query; }
  interface Enter { type: "enter"; id: string; seen: string; query: Query; counts?: Record<string, number>; result?: string; }
  interface Accept { type: "accept"; id: string; seen: string; request: string; }
  interface Refuse { type: "refuse"; id: string; seen: string; request: string; reason?: string; }
  interface Whisper { type: "whisper"; id: string; seen: string; side: string; text: string; }
  interface Reveal { type: "reveal"; id: string; seen: string; passage: string; side: string; }
}
