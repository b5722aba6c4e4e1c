"""Seeded drawings that use many features of SVG together, in dark paint and white."""

import math
import random


class RandomSvg:
    def __init__(self, seed):
        self.rng, self.defs, self.css = random.Random(seed), [], []
        self.symbols = seed % 2  # viewers differ on what a percentage means inside one
        body = "".join(self.thing(2) for _ in range(self.rng.randint(1, 3)))
        self.text = (
            '<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" '
            f'viewBox="-50 -50 200 200" font-size="10"><style>{"".join(self.css)}</style>'
            f'<defs>{"".join(self.defs)}</defs><path d="M-45-45h9v9z"/>{body}</svg>'
        )

    def number(self, low=10, high=90):
        return round(self.rng.uniform(low, high), 2)

    def length(self, low, high):
        value = self.number(low, high)
        units = {"": 1, "px": 1, "mm": 96 / 25.4, "pt": 4 / 3, "em": 10} | ({} if self.symbols else {"%": 2})
        unit = self.rng.choice(list(units))
        return f"{value / units[unit]:.4f}{unit}"

    def corners(self, scale=1.0):
        count, start = self.rng.randint(3, 6), self.number(0, 6)
        x, y = self.number(35, 65), self.number(35, 65)
        polar = [(self.number(15, 45), start + math.tau * k / count) for k in range(count)]
        corners = [(scale * (x + r * math.cos(a)), scale * (y + r * math.sin(a))) for r, a in polar]
        return " ".join(f"{x:.4f},{y:.4f}" for x, y in corners[:: self.rng.choice([1, -1])])

    def shape(self, extra=""):
        n, length = self.number, self.length
        place = f'x="{length(0, 50)}" y="{length(0, 50)}"'
        return self.rng.choice(
            [
                f'<polygon points="{self.corners()}" {extra}/>',
                f'<path d="M{self.corners()}zM{self.corners()}z" {extra}/>',
                f'<rect {place} width="{length(25, 60)}" height="{length(25, 60)}" {extra}/>',
                f'<circle cx="{length(30, 70)}" cy="{length(30, 70)}" r="{length(20, 35)}" {extra}/>',
                f'<path d="m{n(0, 30)} {n(0, 30)}h{n(30, 60)}q{n(0, 20)} 20 0 {n(30, 60)}'
                f'a40 30 20 0 {self.rng.randint(0, 1)} -{n(30, 50)} 0z" {extra}/>',
            ]
        )

    def define(self, tag, attributes, body):
        self.defs.append(f'<{tag} id="d{len(self.defs)}" {attributes}>{body}</{tag}>')
        return f"#d{len(self.defs) - 1}"

    def transform(self):
        n = self.number
        steps = [
            f"translate({n(-15, 15)} {n(-15, 15)})",
            f"rotate({n(0, 360)} 50 50)",
            f"skewX({n(-15, 15)})",
        ]
        steps += [f"scale({n(0.7, 1.1)},{n(0.7, 1.1)})", "matrix(-1 0 0 1 100 0)"]
        return f'transform="{" ".join(self.rng.sample(steps, 2))}"'

    def window(self):
        choice, rule = self.rng.randrange(6), self.rng.choice(["evenodd", "nonzero"])
        if choice == 0:
            shape = f'<polygon points="{self.corners(0.01)}"/>'
            link = self.define("clipPath", 'clipPathUnits="objectBoundingBox"', shape)
        elif choice < 3:
            shapes = self.shape(f'fill="none" clip-rule="{rule}"') + self.shape(self.transform())
            link = self.define("clipPath", self.transform() if choice == 1 else "", shapes)
        elif choice == 3:
            link = self.define("mask", 'mask-type="alpha"', self.shape('fill="#222"'))
        else:
            room = 'maskUnits="userSpaceOnUse" x="10" y="10" width="70" height="80"' if choice == 4 else ""
            link = self.define("mask", room, self.shape('fill="white"') + self.shape('fill="black"'))
        return f'{"clip-path" if choice < 3 else "mask"}="url({link})"'

    def paint(self):
        key, value = self.rng.choice(
            [
                ("fill", colour)
                for colour in ["white", "#fff", "navy", "rgb(20%,0%,0%)", "hsl(120,100%,15%)", "none"]
            ]
            + [("fill-rule", "evenodd"), ("display", "none"), ("visibility", "hidden"), ("opacity", "0")]
        )
        name = f"c{len(self.css)}"
        selector = self.rng.choice([f".{name}", f"svg .{name}", f'[class="{name}"]', f"* > .{name}"])
        self.css.append(f"{selector}{{{key}:{value}}}")
        return self.rng.choice([f'{key}="{value}"', f'style="{key}:{value}"', f'class="{name}" fill="teal"'])

    def thing(self, depth):
        makers = [self.transform, self.window, self.paint]
        extra = " ".join(make() for make in makers if self.rng.random() < 0.4)
        choice = self.rng.randrange(6) if depth else 0
        if choice < 2:
            return self.shape(extra)
        inside = "".join(self.thing(depth - 1) for _ in range(self.rng.randint(1, 2)))
        if choice == 2:
            return f"<g {extra}>{inside}</g>"
        if choice == 3:
            link = self.define("g", "", inside)
            return f'<use xlink:href="{link}" x="{self.number(-10, 10)}" {extra}/>'
        fitting = self.rng.choice(["none", "xMidYMid", "xMinYMax slice", "xMaxYMin meet"])
        box = f'viewBox="10 20 80 60" preserveAspectRatio="{fitting}"'
        room = f'width="{self.number(50, 90)}" height="{self.number(50, 90)}"'
        if choice == 4 or not self.symbols:
            return f'<g {extra}><svg x="10" y="5" {room} {box}>{inside}</svg></g>'
        return f'<g {extra}><use xlink:href="{self.define("symbol", box, inside)}" y="9" {room}/></g>'
