"""The demo's page in a real Chromium, at the size of a phone."""

import shutil
from contextlib import asynccontextmanager

from tests.reading import card_to_throw, ending_among, plain

PHONE = {"width": 390, "height": 844}
_OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]


@asynccontextmanager
async def phone(url):
    from playwright.async_api import async_playwright

    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    assert chromium, "this needs Chromium on the PATH; on Debian, install chromium"
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=chromium, args=_OFFLINE)
        page = await browser.new_page(viewport=PHONE, device_scale_factor=2)
        await page.goto(url)
        screen = Phone(page)
        await screen.settled()
        yield screen
        await browser.close()


class Phone:
    def __init__(self, page):
        self.page = page

    def message(self, button):
        """The newest message that has this button."""
        has = self.page.locator(".component-button", has_text=button)
        return self.page.locator("article.channel-message", has=has).last

    async def read(self, button):
        message = self.message(button)
        labels = await message.locator(".component-button:enabled").all_inner_texts()
        return plain(await message.inner_text()), [plain(label) for label in labels]

    async def shows(self, button):
        return await self.message(button).count() > 0

    async def tap(self, label, beside=None):
        message = self.message(beside or label)
        labels = await message.locator(".component-button").all_inner_texts()
        index = [plain(each) for each in labels].index(label)
        await message.locator(".component-button").nth(index).click()
        await self.settled()

    async def type_command(self, name):
        await self.page.locator("#channel-composer-input").press_sequentially(f"/{name}")
        await self.settled()
        await self.page.keyboard.press("Tab")
        await self.settled()
        await self.page.locator("#send-message").click()
        await self.settled()

    async def view_as(self, name):
        await self.page.locator("#viewer-picker").select_option(label=name)
        await self.settled()

    async def draw(self):
        labels = (await self.read("Sort"))[1] if await self.shows("Sort") else []
        if "Draw" in labels or "Pass" in labels:
            await self.tap("Draw" if "Draw" in labels else "Pass", beside="Sort")

    async def discard(self):
        """Throw the best card, or end the round if that is possible."""
        if await self.shows("Sort"):
            text, labels = await self.read("Sort")
            if ": discard a card" in text:
                await self.tap(ending_among(labels) or card_to_throw(text), beside="Sort")

    async def settled(self):
        await self.page.wait_for_function("() => window.simcordPreview?.ready")
