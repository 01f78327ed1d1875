"""Servers, channels, threads and DMs, and what the bot may do in each."""

from enum import IntEnum, IntFlag

from tests.wire.standin.snowflakes import snowflake, timestamp
from tests.wire.standin.waiting import Signal

MESSAGES_KEPT = 200  # per channel; older ones count as deleted


class Permission(IntFlag):
    MANAGE_CHANNELS = 1 << 4
    MANAGE_GUILD = 1 << 5
    VIEW_CHANNEL = 1 << 10
    SEND_MESSAGES = 1 << 11
    MANAGE_MESSAGES = 1 << 13
    EMBED_LINKS = 1 << 14
    ATTACH_FILES = 1 << 15
    READ_MESSAGE_HISTORY = 1 << 16
    MENTION_EVERYONE = 1 << 17
    USE_APPLICATION_COMMANDS = 1 << 31
    MANAGE_THREADS = 1 << 34
    CREATE_PUBLIC_THREADS = 1 << 35
    SEND_MESSAGES_IN_THREADS = 1 << 38
    USE_EXTERNAL_APPS = 1 << 50


MODERATION = (
    Permission.MANAGE_CHANNELS
    | Permission.MANAGE_GUILD
    | Permission.MANAGE_MESSAGES
    | Permission.MANAGE_THREADS
)
EVERYONE = ~MODERATION
OUTSIDE_SERVERS = Permission.EMBED_LINKS | Permission.ATTACH_FILES | Permission.MENTION_EVERYONE


class Kind(IntEnum):
    TEXT = 0
    DM = 1
    GROUP_DM = 3
    THREAD = 11


class Server:
    def __init__(self, discord, server_id, name, has_bot, external_apps):
        self.discord, self.id, self.name = discord, server_id, name
        self.has_bot = has_bot
        self.everyone = EVERYONE if external_apps else EVERYONE & ~Permission.USE_EXTERNAL_APPS
        self.available = True
        self.channels = []
        self.moderators = set()
        self.created_at = timestamp()

    def channel(self, name="general"):
        channel = Channel(self.discord, Kind.TEXT, name, server=self)
        self.announce("CHANNEL_CREATE", channel.payload())
        return channel

    def remove_bot(self):
        self.announce("GUILD_DELETE", {"id": str(self.id)})
        self.has_bot = False

    def begin_outage(self):
        self.available = False
        self.announce("GUILD_DELETE", {"id": str(self.id), "unavailable": True})

    def end_outage(self):
        self.available = True
        self.announce("GUILD_CREATE", self.payload() | {"unavailable": False})

    def announce(self, event, data):
        if self.has_bot:
            self.discord.gateway.dispatch(event, data, self)

    def permissions_of(self, user):
        return self.everyone | MODERATION if user in self.moderators else self.everyone

    def partial_member(self, user):
        permissions = str(self.permissions_of(user).value)
        return {"roles": [], "joined_at": self.created_at, "flags": 0, "permissions": permissions}

    def member(self, user):
        return self.partial_member(user) | {"user": user.payload, "deaf": False, "mute": False}

    def payload(self):
        everyone = {
            "id": str(self.id),
            "name": "@everyone",
            "permissions": str(self.everyone.value),
            "position": 0,
        }
        return {
            "id": str(self.id),
            "name": self.name,
            "owner_id": str(self.discord.owner.id),
            "preferred_locale": "en-US",
            "joined_at": self.created_at,
            "features": [],
            "large": False,
            "member_count": 1,
            "roles": [everyone],
            "members": [self.member(self.discord.bot_user)],
            "channels": [each.payload() for each in self.channels if not each.parent],
            "threads": [
                each.payload() for each in self.channels if each.parent and not each.archived
            ],
        }


class Channel:
    def __init__(self, discord, kind, name=None, *, server=None, parent=None, people=(), at=None):
        self.discord, self.kind, self.name = discord, kind, name
        self.id = at.id if at else snowflake()  # a thread shares the id of its first message
        self.server, self.parent, self.people = server, parent, people
        self.messages = {}
        self.denied = Permission(0)
        self.archived = self.locked = self.deleted = False
        self.changed = Signal()
        discord.channels[self.id] = self
        if server:
            server.channels.append(self)

    @property
    def has_bot(self):
        """False where the app is only user-installed, and so has nothing but interaction tokens."""
        return self.server.has_bot if self.server else self.discord.bot_user in self.people

    @property
    def forces_ephemeral(self):
        server = self.server
        return server and not server.has_bot and Permission.USE_EXTERNAL_APPS not in server.everyone

    @property
    def app_permissions(self):
        if self.server and self.has_bot:
            return self.server.everyone & ~(self.parent or self).denied
        return OUTSIDE_SERVERS

    @property
    def threads(self):
        return [channel for channel in self.server.channels if channel.parent is self]

    def thread(self, name="thread", at=None):
        thread = Channel(self.discord, Kind.THREAD, name, server=self.server, parent=self, at=at)
        self.server.announce("THREAD_CREATE", thread.payload() | {"newly_created": True})
        return thread

    def deny(self, permissions=0):
        """Withhold exactly these permissions from the bot, here and in this channel's threads."""
        self.denied = Permission(permissions)
        self.server.announce("CHANNEL_UPDATE", self.payload())

    def archive(self, locked=False):
        self.archived, self.locked = True, locked
        self.server.announce("THREAD_UPDATE", self.payload())

    def unarchive(self):
        self.archived = self.locked = False
        self.server.announce("THREAD_UPDATE", self.payload())

    def delete(self):
        """A channel's threads go with it, and get no events of their own."""
        for channel in (self, *self.threads):
            channel.deleted = True
            channel.messages.clear()
            self.server.channels.remove(channel)
            del self.discord.channels[channel.id]
        self.server.announce("THREAD_DELETE" if self.parent else "CHANNEL_DELETE", self.payload())

    def show(self, message):
        self.messages[message.id] = message
        if len(self.messages) > MESSAGES_KEPT:
            next(iter(self.messages.values())).delete()
        for hook in self.discord.on_message:
            hook(message)
        self.changed.notify()

    def remove(self, message):
        self.messages.pop(message.id, None)
        self.changed.notify()

    def payload(self):
        payload = {"id": str(self.id), "type": self.kind, "name": self.name, "flags": 0}
        if not self.server:
            people = [user.payload for user in self.people if user is not self.discord.bot_user]
            return payload | {"recipients": people, "owner_id": people[0]["id"], "icon": None}
        payload["guild_id"] = str(self.server.id)
        if self.parent:
            return payload | self._thread_fields()
        bot_id, denied = str(self.discord.bot_user.id), str(self.denied.value)
        overwrite = {"id": bot_id, "type": 1, "allow": "0", "deny": denied}
        return payload | {"position": 0, "parent_id": None, "permission_overwrites": [overwrite]}

    def _thread_fields(self):
        return {
            "parent_id": str(self.parent.id),
            "owner_id": str(self.discord.bot_user.id),
            "message_count": len(self.messages),
            "member_count": 1,
            "thread_metadata": {
                "archived": self.archived,
                "locked": self.locked,
                "auto_archive_duration": 1440,
                "archive_timestamp": self.server.created_at,
            },
        }
