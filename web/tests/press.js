// Taps as a player means them: two on one spot are never so quick as to be a double tap.

const lastSpots = new WeakMap();

export async function press(locator) {
  const page = locator.page();
  // A closed dialog still holds what it last showed, which is replaced as it opens.
  await locator.waitFor({ state: "visible" });
  await locator.scrollIntoViewIfNeeded();
  const { x, y, width, height } = await locator.boundingBox();
  const [spot, last] = [{ x: x + width / 2, y: y + height / 2 }, lastSpots.get(page)];
  if (!last || Math.hypot(spot.x - last.x, spot.y - last.y) < 32) await page.waitForTimeout(360);
  lastSpots.set(page, spot);
  await locator.tap();
}
