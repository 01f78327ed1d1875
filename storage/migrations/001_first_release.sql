-- Plain SQL that SQLite and PostgreSQL both accept. Times are Unix seconds, flags are 0 or 1,
-- and guild 0 stands for "outside any server".

CREATE TABLE counters (
    name TEXT PRIMARY KEY,
    value BIGINT NOT NULL
);

CREATE TABLE players (
    id BIGINT PRIMARY KEY,
    name TEXT NOT NULL,
    sort TEXT NOT NULL DEFAULT 'melds',
    text_only INTEGER NOT NULL DEFAULT 0,
    four_colour INTEGER NOT NULL DEFAULT 0,
    confirm_discards INTEGER NOT NULL DEFAULT 0,
    turn_pings INTEGER NOT NULL DEFAULT 1,
    hidden INTEGER NOT NULL DEFAULT 0
);

CREATE TABLE servers (
    guild_id BIGINT PRIMARY KEY,
    rules TEXT NOT NULL
);

CREATE TABLE server_players (
    player_id BIGINT NOT NULL REFERENCES players (id) ON DELETE CASCADE,
    guild_id BIGINT NOT NULL,
    name TEXT NOT NULL,
    PRIMARY KEY (player_id, guild_id)
);

-- The secret of each channel's next match, from the time that somebody asks for its seal.
CREATE TABLE next_secrets (
    channel_id BIGINT PRIMARY KEY,
    secret TEXT NOT NULL
);

CREATE TABLE challenges (
    id BIGINT PRIMARY KEY,
    guild_id BIGINT NOT NULL,
    channel_id BIGINT NOT NULL,
    bot_present INTEGER NOT NULL,
    challenger_id BIGINT NOT NULL REFERENCES players (id) ON DELETE CASCADE,
    challenger_name TEXT NOT NULL,
    opponent_id BIGINT,
    opponent_name TEXT,
    rules TEXT NOT NULL,
    pace TEXT NOT NULL,
    cut TEXT NOT NULL,
    secret TEXT NOT NULL,
    lapses_at BIGINT NOT NULL,
    message_id BIGINT
);

CREATE TABLE matches (
    id BIGINT PRIMARY KEY,
    revision INTEGER NOT NULL,
    guild_id BIGINT NOT NULL,
    channel_id BIGINT, -- null while a moderator has set the match aside
    private INTEGER NOT NULL,
    bot_present INTEGER NOT NULL,
    rules TEXT NOT NULL, -- JSON of every rule value
    pace TEXT NOT NULL,
    cut TEXT NOT NULL,
    secret TEXT NOT NULL,
    level TEXT, -- null between people
    marty_version INTEGER, -- null too if more than one version played
    hints TEXT NOT NULL,
    move_count INTEGER NOT NULL,
    deadline BIGINT,
    alarm TEXT,
    alarm_at BIGINT,
    started_at BIGINT NOT NULL,
    finished_at BIGINT,
    ended_how TEXT,
    ended_seat INTEGER,
    message_id BIGINT, -- the table, or in the bot's DM the hand
    ping_id BIGINT
);

CREATE UNIQUE INDEX one_open_match_per_channel ON matches (channel_id) WHERE finished_at IS NULL;
CREATE INDEX matches_by_alarm ON matches (alarm_at) WHERE alarm_at IS NOT NULL;

CREATE TABLE seats (
    match_id BIGINT NOT NULL REFERENCES matches (id) ON DELETE CASCADE,
    seat INTEGER NOT NULL,
    player_id BIGINT REFERENCES players (id), -- null for Marty, and for a forgotten player
    name TEXT NOT NULL,
    saw_hand INTEGER NOT NULL,
    PRIMARY KEY (match_id, seat)
);

CREATE INDEX seats_by_player ON seats (player_id, match_id);

CREATE TABLE rounds (
    match_id BIGINT NOT NULL REFERENCES matches (id) ON DELETE CASCADE,
    number INTEGER NOT NULL,
    first_seat INTEGER NOT NULL,
    deck TEXT NOT NULL,
    reshuffles TEXT NOT NULL, -- new stocks, separated by commas
    outcome TEXT,
    winner INTEGER,
    points INTEGER,
    PRIMARY KEY (match_id, number)
);

CREATE TABLE moves (
    match_id BIGINT NOT NULL REFERENCES matches (id) ON DELETE CASCADE,
    sequence INTEGER NOT NULL, -- from 0, through the whole match
    round INTEGER NOT NULL,
    move TEXT NOT NULL,
    fallback INTEGER NOT NULL,
    PRIMARY KEY (match_id, sequence)
);

-- One row for each person in a match that had a winner.
CREATE TABLE results (
    match_id BIGINT NOT NULL REFERENCES matches (id) ON DELETE CASCADE,
    player_id BIGINT NOT NULL REFERENCES players (id) ON DELETE CASCADE,
    serial BIGINT NOT NULL, -- the order in which matches were rated
    board TEXT NOT NULL,
    guild_id BIGINT NOT NULL,
    finished_at BIGINT NOT NULL,
    won INTEGER NOT NULL,
    total INTEGER NOT NULL,
    rating DOUBLE PRECISION, -- after the match, or null if it was unrated
    gins INTEGER NOT NULL,
    big_gins INTEGER NOT NULL,
    undercuts_for INTEGER NOT NULL,
    undercuts_against INTEGER NOT NULL,
    knocks INTEGER NOT NULL,
    knock_deadwood INTEGER NOT NULL,
    PRIMARY KEY (match_id, player_id)
);

CREATE INDEX results_by_player ON results (player_id, serial);

-- A `marty` rating lives at guild 0 and is copied to each of the player's servers, so that every
-- board is one range of one index.
CREATE TABLE ratings (
    player_id BIGINT NOT NULL REFERENCES players (id) ON DELETE CASCADE,
    board TEXT NOT NULL,
    guild_id BIGINT NOT NULL,
    rating DOUBLE PRECISION NOT NULL,
    sigma DOUBLE PRECISION NOT NULL,
    wins INTEGER NOT NULL,
    losses INTEGER NOT NULL,
    listed INTEGER NOT NULL,
    PRIMARY KEY (player_id, board, guild_id)
);

CREATE INDEX standings ON ratings (board, guild_id, listed, rating DESC, player_id);

-- When each shard was last known to be serving players.
CREATE TABLE heartbeats (
    shard_id INTEGER PRIMARY KEY,
    alive_at BIGINT NOT NULL
);

-- The last minute's commands, so that two processes never both act on one.
CREATE TABLE interactions (
    id BIGINT PRIMARY KEY,
    claimed_at BIGINT NOT NULL
);

CREATE INDEX interactions_by_time ON interactions (claimed_at);
