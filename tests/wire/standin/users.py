"""People: what they can do, and what they can see."""

from functools import cached_property

from tests.wire.standin.commands import slash_data, user_menu_data
from tests.wire.standin.interactions import Trigger
from tests.wire.standin.limits import BUTTON
from tests.wire.standin.places import Channel, Kind
from tests.wire.standin.snowflakes import snowflake
from tests.wire.standin.waiting import PATIENCE


class User:
    """Each action returns its `Interaction` once that is answered or too late to answer."""

    def __init__(self, discord, name, bot=False):
        self.discord, self.id, self.name = discord, snowflake(), name
        self.accepts_dms = True
        self.payload = {
            "id": str(self.id),
            "username": name.lower(),
            "global_name": name,
            "discriminator": "0",
            "avatar": None,
            "bot": bot,
        }

    def __repr__(self):
        return f"<User {self.name}>"

    @cached_property
    def dm(self):
        """This user's DM with the bot."""
        return Channel(self.discord, Kind.DM, people=(self, self.discord.bot_user))

    async def slash(self, channel, name, /, **options):
        """Run a command, such as `"play"` or `"server rules"`."""
        await self.discord.commands_synced()
        return await self._send(Trigger.COMMAND, channel, slash_data(self, channel, name, options))

    async def autocomplete(self, channel, name, /, **options):
        """Type into the last of these options."""
        await self.discord.commands_synced()
        data = slash_data(self, channel, name, options, focused=list(options)[-1])
        return await self._send(Trigger.AUTOCOMPLETE, channel, data)

    async def user_menu(self, channel, name, target):
        await self.discord.commands_synced()
        data = user_menu_data(self, channel, name, target)
        return await self._send(Trigger.COMMAND, channel, data)

    async def click(self, message, label):
        """Press a button. A `Button` kept from before an edit makes a stale click."""
        button = message.button(label) if isinstance(label, str) else label
        if message.viewer not in (None, self) or (message.deleted and button is not label):
            raise LookupError(f"{self.name} cannot see {message}")
        if button.disabled:
            raise ValueError(f"{button.label!r} is disabled")
        for hook in self.discord.on_click:
            hook(self, button)
        data = {"component_type": BUTTON, "custom_id": button.custom_id}
        return await self._send(Trigger.BUTTON, message.channel, data, message)

    def sees(self, channel):
        """The messages that this user can see there, oldest first."""
        if channel.people and self not in channel.people:
            return []
        return [each for each in channel.messages.values() if each.viewer in (None, self)]

    def find(self, channel, text="", button=None):
        """The newest visible message with this text and a live button whose label starts so."""
        for message in reversed(self.sees(channel)):
            if message.loading or (text and text not in message.text):
                continue
            live = (each.label for each in message.buttons if not each.disabled)
            if button is None or any(label.startswith(button) for label in live):
                return message
        return None

    async def until_sees(self, channel, text="", button=None, within=PATIENCE):
        try:
            return await channel.changed.until(lambda: self.find(channel, text, button), within)
        except TimeoutError as error:
            error.add_note(f"wanted {text!r} and {button!r}; {self.name} sees {self.sees(channel)}")
            raise

    async def _send(self, trigger, channel, data, clicked=None):
        if channel.deleted or (channel.people and self not in channel.people):
            raise LookupError(f"{self.name} cannot open that channel")
        return await self.discord.interactions.send(trigger, self, channel, data, clicked)
