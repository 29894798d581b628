"""Every stated limit. The table in docs/limits.md is generated from these."""

MB = 1_000_000

SOURCE_FILES = 2_000
"""Source files in a draft"""
SOURCE_BYTES = 20 * MB
"""Source in a draft"""
FILES = 10_000
"""Files of any kind in a draft, an import or a watched folder"""
FILE_BYTES = 100 * MB
"""One file"""
IMPORT_BYTES = 500 * MB
"""One import, unpacked"""
OUTPUT_BYTES = 50 * MB
"""A build's code and imported assets"""
BUILD_SECONDS = 30.0
"""A build; one that times out is not cached"""
JSON_LEVELS = 100
"""Levels of nesting in the fields, a data file or a reply under the action contract"""
DIAGNOSTICS = 50
"""Diagnostics reported for a build"""
FINDINGS = 100
"""Findings reported by the design checks"""
DIAGNOSTIC_CHARACTERS = 2_000
"""Characters in a diagnostic"""
HANDSHAKE_SECONDS = 10.0
"""The sandbox's handshake"""
RENDER_SECONDS = 5.0
"""Until an app shows something"""
HEARTBEAT_SECONDS = 5.0
"""An app that does not answer, before it is ended; up to four times that on a busy machine"""
QUERY_SECONDS = 20.0
"""One look at a hidden copy, or one click or key in it"""
WAIT_SECONDS = 600
"""`check --wait`"""
PREVIEW_BYTES = 2_000 * MB
"""Memory of a running app, before it is ended"""
STORAGE_CHARACTERS = 5_000_000
"""Characters in each of an app's three stores, counted as JSON"""
REQUEST_BYTES = 10 * MB
"""The body of an app's request"""
RESPONSE_BYTES = 50 * MB
"""A reply to one, unpacked"""
REQUEST_SECONDS = 300.0
"""One request; a server may be silent for 60 s of that"""
REDIRECTS = 5
"""Redirects of one request"""
OPEN_REQUESTS = 200
"""An app's open requests; 8 run at once"""
CACHE_BYTES = 200 * MB
"""An app's cached pictures, fonts and scripts"""
SECRET_CHARACTERS = 1_200
"""Characters in a secret"""
COMPLETION_CHARACTERS = 50_000
"""Characters in an app's prompt to the model"""
COMPLETION_TOKENS = 2_048
"""Tokens in the answer"""
PARCEL_BYTES = 2_000 * MB
"""A `.maquette` file, unpacked"""
NOTE_CHARACTERS = 2_000
"""Characters in a version's note"""
NAME_CHARACTERS = 80
"""Characters in an app's or a revision's name"""
PROMPT_CHARACTERS = 100_000
"""Characters in a chat message"""
ATTACHMENTS = 10
"""Attachments to a chat message"""
ATTACHMENT_BYTES = 20 * MB
"""One attachment, or one reply under the action contract"""
READ_CHARACTERS = 200_000
"""Characters that `read_file` returns at once"""
SKETCH_CHARACTERS = 300_000
"""Characters in a file that is shown while it is written"""
REPAIR_ATTEMPTS = 3
"""Repair attempts in a turn"""
TABS = 50
"""Open tabs"""
PANES = 8
"""Panes in a tab"""
AGENT_CALL_BYTES = 20 * MB
"""The arguments of an agent's call"""
AGENT_CALL_SECONDS = 300
"""An agent's call, from start to answer"""
AGENT_WAIT_SECONDS = 240
"""One `wait_for_session`"""
HIDDEN_COPIES = 3
"""Hidden copies that keep their state for agents; the one used longest ago is closed"""
IDLE_COPY_SECONDS = 300
"""Such a copy that is not used, before it is closed"""
APPROVAL_SECONDS = 240
"""For the operator to approve an agent's publishing"""
WINDOW_SECONDS = 5
"""For the window to take an agent's call"""
TURN_REQUESTS = 50
"""Requests to the model in a turn"""
LOG_BYTES = 1 * MB
"""A log file; two older ones are kept"""
