// Zooming and panning a drawing.

class Viewport {
  constructor(element) {
    this.element = element;
    const { x, y, width, height } = element.getBBox();
    this.whole = {
      x: x + width / 2,
      y: y + height / 2,
      width: Math.max(width + 30, 520),
      height: Math.max(height + 30, 400),
    };
    this.show(this.whole.x, this.whole.y, 1);

    // A plain wheel scrolls the page. Browsers report a pinch as a wheel with Ctrl.
    const wheel = (event) => {
      if (!event.ctrlKey && !event.metaKey) return;
      event.preventDefault();
      this.zoom(Math.exp(clamp(-event.deltaY / 100, -0.3, 0.3)), this.locate(event));
    };
    element.addEventListener("wheel", wheel, { passive: false });
    element.addEventListener("pointerdown", (event) => {
      [this.grip, this.dragged] = [this.locate(event), false];
    });
    element.addEventListener("pointermove", (event) => {
      if (!event.buttons || !this.grip || this.scale === 1) return;
      const [x, y] = this.locate(event);
      this.dragged ||= distance([x, y], this.grip) > 10;
      if (this.dragged) this.show(this.x + this.grip[0] - x, this.y + this.grip[1] - y, this.scale);
    });
    bindKeys({
      "+": () => this.zoom(1.4),
      "=": () => this.zoom(1.4),
      "-": () => this.zoom(1 / 1.4),
      0: () => this.zoom(0),
    });
  }

  // Where the pointer is, in the drawing's units.
  locate({ clientX, clientY }) {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(this.element.getScreenCTM().inverse());
    return [x, y];
  }

  zoom(factor, [x, y] = [this.x, this.y]) {
    const scale = clamp(this.scale * factor, 1, 20);
    this.show(x + ((this.x - x) * this.scale) / scale, y + ((this.y - y) * this.scale) / scale, scale);
  }

  show(x, y, scale) {
    const [width, height] = [this.whole.width / scale, this.whole.height / scale];
    const within = (value, middle, slack) => clamp(value, middle - slack / 2, middle + slack / 2);
    this.x = within(x, this.whole.x, this.whole.width - width);
    this.y = within(y, this.whole.y, this.whole.height - height);
    this.scale = scale;
    this.element.setAttribute("viewBox", `${this.x - width / 2} ${this.y - height / 2} ${width} ${height}`);
  }
}
