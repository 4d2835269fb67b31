-- Schema 3. Times are seconds since 1970, UTC. A position is the engine's `Game.snapshot()`.

-- THE FACTS. Rows are only ever added.

-- What the tables logged. A log is a tree, since a flash can be rolled back, restored or cloned.
CREATE TABLE records (
    id        INTEGER PRIMARY KEY,
    source    INTEGER NOT NULL REFERENCES sources,  -- the table that it was first copied from
    number    INTEGER NOT NULL,            -- the device's, which it may use again
    parent    INTEGER REFERENCES records,
    entry     TEXT,                        -- null marks where a log starts, or skips, or resumes
    position  TEXT,                        -- after it, or null if that is unknown
    step      INTEGER NOT NULL,            -- the last record up to here that no undo took back
    seen      INTEGER,                     -- null unless a live view saw it happen
    synced    INTEGER NOT NULL,            -- when it was copied
    utc_offset INTEGER NOT NULL            -- the computer's then, so that its evening never moves
);
CREATE INDEX records_by_number ON records (source, number);

CREATE TABLE breaks (
    id     INTEGER PRIMARY KEY,
    log    TEXT NOT NULL,
    kind   TEXT NOT NULL,                  -- dropped, unreadable or forgotten
    first  INTEGER NOT NULL,               -- record numbers
    last   INTEGER NOT NULL
);

-- What people said later. A correction is one command or one save, and is taken back as a whole.
CREATE TABLE corrections (
    id          INTEGER PRIMARY KEY,
    uid         TEXT NOT NULL UNIQUE,      -- the same in every copy of this history
    made        INTEGER NOT NULL,          -- corrections apply in order of made, tick and uid
    tick        INTEGER NOT NULL,          -- counts up within one second
    summary     TEXT,                      -- null if it is not the user's to take back
    takes_back  INTEGER REFERENCES corrections,
    undone      INTEGER NOT NULL DEFAULT 0 -- follows from `takes_back`
);
CREATE INDEX corrections_by_time ON corrections (made, tick);

-- One change to a game, to a table's names, or to the players.
CREATE TABLE edits (
    id          INTEGER PRIMARY KEY,
    correction  INTEGER NOT NULL REFERENCES corrections,
    game        INTEGER REFERENCES numbers,
    source      INTEGER REFERENCES sources,         -- of names for a table
    record      INTEGER REFERENCES records,         -- those names were given after this
    people      TEXT NOT NULL,             -- JSON: a people.id, or null, for each seat or role
    detail      TEXT NOT NULL              -- JSON: one of the kinds in edits/kinds.py
);
CREATE INDEX edits_by_correction ON edits (correction);
CREATE INDEX edits_by_game ON edits (game, source);
CREATE INDEX edits_by_source ON edits (source, record) WHERE source IS NOT NULL;

CREATE TABLE people (
    id      INTEGER PRIMARY KEY,
    uid     TEXT NOT NULL UNIQUE,
    typed   TEXT NOT NULL,                 -- the name as it was first given
    player  INTEGER NOT NULL,              -- these three follow from renames and merges
    name    TEXT NOT NULL,
    key     TEXT NOT NULL                  -- the same for every spelling of the name
);
CREATE INDEX people_by_key ON people (key);
CREATE INDEX people_by_player ON people (player);

-- The facts of party nights, which the history keeps and does not read.
CREATE TABLE notes (
    id        INTEGER PRIMARY KEY,
    uid       TEXT NOT NULL UNIQUE,
    topic     TEXT NOT NULL,
    made      INTEGER NOT NULL,
    body      TEXT NOT NULL,
    person    TEXT REFERENCES people (uid),  -- whom it is about, whose name is therefore in use
    checksum  INTEGER NOT NULL               -- CRC-32 of the topic and the body
);
CREATE INDEX notes_by_topic ON notes (topic);
CREATE INDEX notes_by_person ON notes (person) WHERE person IS NOT NULL;

-- BOOKMARKS into the facts.

-- A table, with one of the logs that it has had.
CREATE TABLE sources (
    id        INTEGER PRIMARY KEY,
    log       TEXT NOT NULL,
    device    TEXT NOT NULL,               -- its lasting id, or '' if its firmware has none
    virtual   INTEGER NOT NULL DEFAULT 0,  -- it is the simulator
    branch    INTEGER REFERENCES branches,
    record    INTEGER REFERENCES records,  -- the last that it is known to hold
    reported  INTEGER NOT NULL DEFAULT 0,  -- the number of its last, when it was last asked
    UNIQUE (log, device)
);

-- A path through a log's tree whose games count. Most logs have one.
CREATE TABLE branches (
    id    INTEGER PRIMARY KEY,
    log   TEXT NOT NULL,
    base  INTEGER REFERENCES records,      -- up to here, the games are another branch's
    tip   INTEGER NOT NULL REFERENCES records
);

-- A game's number: for the record that opened it, or for the key of one that was typed in.
CREATE TABLE numbers (
    game    INTEGER PRIMARY KEY,
    branch  INTEGER,
    record  INTEGER REFERENCES records,
    key     TEXT UNIQUE,
    UNIQUE (record, branch)
);

-- WHAT FOLLOWS from the above. `sixfour games rebuild` makes it again.

CREATE TABLE games (
    id         INTEGER PRIMARY KEY REFERENCES numbers,
    log        TEXT,
    branch     INTEGER,                    -- this and the next five are null for a typed game
    source     INTEGER,
    first      INTEGER,                    -- records.ids: hands thrown in before it opened count
    opened     INTEGER,
    changed    INTEGER,                    -- the last change of score
    closed     INTEGER,                    -- null until it leaves the pods
    opened_at  INTEGER NOT NULL,           -- the table's own numbers: for `opened`,
    changed_at INTEGER NOT NULL,           -- for `changed`,
    played_at  INTEGER NOT NULL,           -- and for its last call, result or change of score
    seats      TEXT NOT NULL,
    rules      TEXT NOT NULL,              -- house rules, as `sixfour rules` takes them
    state      TEXT NOT NULL,
    scores     TEXT NOT NULL,              -- JSON, by side
    points     TEXT NOT NULL,              -- the same, less what a lap carried in
    winner     TEXT,
    slam       INTEGER NOT NULL,
    loners     TEXT NOT NULL,              -- a seat for each lone march
    score_is_set INTEGER NOT NULL,
    hands_scores TEXT,                     -- what a logged game ended at, whatever score was set
    hands_loners TEXT NOT NULL,
    scored_last TEXT,                      -- the side that scored its last hand
    hands      INTEGER NOT NULL,           -- how many were scored and count
    partial    INTEGER NOT NULL,           -- a break took some of its hands
    repeat     INTEGER NOT NULL,           -- it is in the history already, under another number
    deleted    INTEGER NOT NULL,
    listed     INTEGER NOT NULL,           -- it is on the pods, or something was scored in it
    corrected  INTEGER NOT NULL,           -- its score is not the table's
    unsure     TEXT,                       -- JSON: the seatings that may have played it
    started    INTEGER,
    ended      INTEGER,
    utc_offset INTEGER,
    evening    TEXT NOT NULL,              -- YYYY-MM-DD, or '' if it is unknown
    dated      TEXT,                       -- seen, set, or by: on that evening or before
    signature  INTEGER NOT NULL            -- the same for a game and its exported copy
);
CREATE INDEX games_by_opening ON games (opened);
CREATE INDEX games_by_branch ON games (branch, opened);
CREATE INDEX games_by_evening ON games (evening);
CREATE INDEX games_by_record ON games (log, opened_at) WHERE log IS NOT NULL;
CREATE INDEX games_in_doubt ON games (id) WHERE unsure IS NOT NULL;
CREATE INDEX games_by_signature ON games (signature, branch);

-- Who sat where, from one hand on, with all that the statistics read of those hands.
CREATE TABLE lineups (
    game       INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    from_hand  INTEGER NOT NULL,
    last       INTEGER NOT NULL,           -- these are the names that the game is stored under
    north      INTEGER,                    -- a people.id, or null for an unnamed seat
    east       INTEGER,
    south      INTEGER,
    west       INTEGER,
    hands      INTEGER NOT NULL,           -- how many were scored
    called     INTEGER NOT NULL,           -- how many of those had a call
    calls      TEXT NOT NULL,              -- see stats/calls.py
    PRIMARY KEY (game, from_hand)
) WITHOUT ROWID;

-- A game's rows: its hands, and whatever else moved its score.
CREATE TABLE hands (
    game   INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE,
    lines  TEXT NOT NULL                   -- JSON: a list of `ScoreRow`, in model.py
);

-- The games that count. Every statistic, rating and export reads these views, and not `games`.
CREATE VIEW counted_games AS SELECT * FROM games WHERE listed AND NOT deleted AND NOT repeat;
CREATE VIEW finished_games AS
    SELECT counted_games.*, north, east, south, west FROM counted_games JOIN lineups ON game = id
    WHERE last AND winner IS NOT NULL;

-- Each player's rating after each game. A changed game drops the rows from there on.
CREATE TABLE ratings (
    evening  TEXT NOT NULL,
    game     INTEGER NOT NULL,
    player   INTEGER NOT NULL,
    mu       REAL NOT NULL,
    sigma    REAL NOT NULL,
    PRIMARY KEY (evening, game, player)
) WITHOUT ROWID;

-- THE STATE of this one file, which no merge copies.

-- One row. `number` counts the changes to games that a list or a statistic would show. It starts
-- anywhere, so that a new history is not taken for the one that it replaced.
CREATE TABLE edition (
    number   INTEGER NOT NULL,
    merges   INTEGER NOT NULL,             -- how many backups have been merged
    merging  INTEGER NOT NULL              -- a merge has begun and has not ended
);
INSERT INTO edition VALUES (abs(random() % 1000000000000), 0, 0);

-- What a migration changed, until the user has been told.
CREATE TABLE notices (
    id    INTEGER PRIMARY KEY,
    text  TEXT NOT NULL
);
