"""The documented limits on what a message or an autocomplete answer may hold."""

from tests.wire.standin.errors import ApiError, require

ACTION_ROW, BUTTON = 1, 2
LINK_STYLE = 5


def embed_texts(embed):
    """Each text that an embed shows, from the top, as its name, itself and its limit."""
    yield "author", embed.get("author", {}).get("name", ""), 256
    yield "title", embed.get("title", ""), 256
    yield "description", embed.get("description", ""), 4096
    for field in embed.get("fields", ()):
        yield "field name", field["name"], 256
        yield "field value", field["value"], 1024
    yield "footer", embed.get("footer", {}).get("text", ""), 2048


def check_message(content, embeds, rows, attachments):
    if not (content.strip() or embeds or rows or attachments):
        raise ApiError(50006)
    require(len(content) <= 2000, "content is over 2000 characters")
    require(len(attachments) <= 10, "over 10 attachments")
    for attachment in attachments:
        require(len(attachment.description or "") <= 1024, "alt text is over 1024 characters")
    _check_embeds(embeds)
    _check_rows(rows)


def check_choices(choices):
    require(len(choices) <= 25, "over 25 choices")
    for choice in choices:
        require(1 <= len(choice["name"]) <= 100, "a choice's name needs 1 to 100 characters")
        require(len(str(choice["value"])) <= 100, "a choice's value is over 100 characters")


def _check_embeds(embeds):
    require(len(embeds) <= 10, "over 10 embeds")
    total = 0
    for embed in embeds:
        require(len(embed.get("fields", ())) <= 25, "over 25 fields")
        for name, text, longest in embed_texts(embed):
            if len(text) > longest:
                raise ApiError(50035, detail=f"an embed's {name} is over {longest} characters")
            total += len(text)
    require(total <= 6000, "the embeds are over 6000 characters in all")


def _check_rows(rows):
    require(len(rows) <= 5, "over 5 rows")
    custom_ids = set()
    for row in rows:
        require(row["type"] == ACTION_ROW, "the stand-in takes only action rows")
        require(1 <= len(row["components"]) <= 5, "a row needs 1 to 5 buttons")
        for button in row["components"]:
            require(button["type"] == BUTTON, "the stand-in takes only buttons")
            require(button.get("label") or button.get("emoji"), "a button needs a label")
            require(len(button.get("label") or "") <= 80, "a label is over 80 characters")
            if button["style"] != LINK_STYLE:
                custom_id = button.get("custom_id", "")
                require(1 <= len(custom_id) <= 100, "a custom id needs 1 to 100 characters")
                require(custom_id not in custom_ids, "a custom id is repeated")
                custom_ids.add(custom_id)
