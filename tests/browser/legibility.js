/**
 * What a reader of the story view has in front of them. It runs in the page.
 * @param {HTMLElement} scope the element
 * @returns {{controls: number, median: number, least: number, scrolling: string[], cut: string[]}}
 */
export function measure(scope) {
  const all = [...scope.shadowRoot.querySelectorAll(".app *")].filter(
    (element) => element.checkVisibility({ visibilityProperty: true }) && !element.closest(".unseen"),
  );
  const name = (/** @type {Element} */ element) => element.getAttribute("class") ?? element.localName;
  const clips = (/** @type {Element} */ element) => getComputedStyle(element).overflow !== "visible";
  const overflows = (/** @type {Element} */ element) =>
    element.scrollHeight > element.clientHeight + 1 || element.scrollWidth > element.clientWidth + 1;
  const scrolling = all.filter((element) => element instanceof HTMLElement && clips(element) && overflows(element));
  if (overflows(document.documentElement)) scrolling.push(document.documentElement);

  const [sizes, cut, range] = [[], [], document.createRange()];
  for (const element of all) {
    const texts = [...element.childNodes].filter((node) => node instanceof Text && node.data.trim());
    const scale = element instanceof SVGGraphicsElement ? element.getScreenCTM().a : 1;
    const room = element.closest(".theatre, .caption, .screen, .app").getBoundingClientRect();
    for (const text of texts) {
      sizes.push(Math.round(parseFloat(getComputedStyle(element).fontSize) * scale * 10) / 10);
      range.selectNode(text);
      const { left, top, right, bottom } = range.getBoundingClientRect();
      const beyond = [room.left - left, room.top - top, right - room.right, bottom - room.bottom, right - innerWidth, bottom - innerHeight];
      if (Math.max(...beyond) > 1) cut.push(text.textContent);
    }
  }
  sizes.sort((a, b) => a - b);
  return {
    controls: all.filter((element) => element.matches("button, a[href], input, select, summary, [role=button]")).length,
    median: sizes[(sizes.length - 1) >> 1],
    least: sizes[0],
    scrolling: scrolling.map(name),
    cut,
  };
}
