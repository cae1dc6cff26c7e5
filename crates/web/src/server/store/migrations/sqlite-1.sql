CREATE TABLE rooms (
    id TEXT PRIMARY KEY,
    plan TEXT NOT NULL,
    listing TEXT,
    touched INTEGER NOT NULL,
    expires INTEGER NOT NULL
) STRICT, WITHOUT ROWID;
CREATE INDEX rooms_listed ON rooms (touched) WHERE listing IS NOT NULL;
CREATE INDEX rooms_expiring ON rooms (expires);

-- A row holds a step (move, ms) or all else about the room (state). A takeback lets a ply come
-- twice, so the key counts rows.
CREATE TABLE steps (
    room TEXT NOT NULL REFERENCES rooms ON DELETE CASCADE,
    number INTEGER NOT NULL,
    ply INTEGER NOT NULL,
    turn_began INTEGER NOT NULL,
    move TEXT,
    ms INTEGER,
    state TEXT,
    PRIMARY KEY (room, number)
) STRICT, WITHOUT ROWID;

-- The milliseconds for which any server has run, as of the time `wall`.
CREATE TABLE clock (running INTEGER NOT NULL, wall INTEGER NOT NULL) STRICT;
INSERT INTO clock VALUES (0, 0);
