CREATE TABLE rooms (
    id text PRIMARY KEY,
    plan text NOT NULL,
    listing text,
    touched bigint NOT NULL,
    expires bigint NOT NULL
);
CREATE INDEX rooms_listed ON rooms (touched) WHERE listing IS NOT NULL;
CREATE INDEX rooms_expiring ON rooms (expires);

-- A row holds a step (move, ms) or all else about the room (state). A takeback lets a ply come
-- twice, so the key counts rows.
CREATE TABLE steps (
    room text NOT NULL REFERENCES rooms ON DELETE CASCADE,
    number bigint NOT NULL,
    ply bigint NOT NULL,
    turn_began bigint NOT NULL,
    move text,
    ms bigint,
    state text,
    PRIMARY KEY (room, number)
);

-- The milliseconds for which any server has run, as of the time `wall`.
CREATE TABLE clock (running bigint NOT NULL, wall bigint NOT NULL);
INSERT INTO clock VALUES (0, 0);

-- When each server was last heard of, by that clock, and who is connected through it.
CREATE TABLE servers (id text PRIMARY KEY, seen bigint NOT NULL);
CREATE TABLE presence (
    room text NOT NULL REFERENCES rooms ON DELETE CASCADE,
    server text NOT NULL,
    attendance text NOT NULL,
    PRIMARY KEY (room, server)
);
