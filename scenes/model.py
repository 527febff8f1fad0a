import numpy as np

import mathcore
from statreel.stage import SCREEN, STAGE, Bells, Cell, Clip, Cloud, Dots, Factors, Formula, Knob, Label, Plot, Rule
from statreel.stage import Score, Segments, Squares, Tag, Trend, appear, beat, dashed_line, enter, leave, out_and_back
from statreel.stage import parameter, rounded, short, simulated, smooth, span_of, steady, together, xy_plot

STATIONS = np.arange(1.0, 10, 2)
EACH, CROWD, SAMPLES = 4, 200, 8
BULGE, SLOPE = 1.1, "Slope of the line"
LEFT, RIGHT = STAGE.columns(3, 2)
UPPER, LOWER = RIGHT.rows(9, 10, gap=28)
PRODUCTS = (
    '"bar":doubt prop e^(-k dot "miss":residual^2)',
    '"two bars":doubt prop e^(-k ("miss":residual_1^2 + "miss":residual_2^2))',
    '"likelihood":doubt prop e^(-k dot {RSS:residual})',
)
RULES = RIGHT.inset(0, 70).rows(1, 1, 1)


class Model(Clip):
    """What do we suppose about the world when we fit a line?"""

    title = "The model behind the line"
    source = "Simulated data"
    own_data = False
    noise = parameter(1.0, "The SD of the noise", 0.5, 3)

    def prepare(self) -> None:
        self.world = mathcore.Model(mathcore.Line(0, 2, 0.5), self.noise)
        self.x = np.tile(STATIONS, EACH)
        self.draws = [self.world.shed(self.x, self.rng) for _ in range(SAMPLES)]
        # The sample whose line strays most comes first, so that the two lines can be told apart.
        strays = [abs(mathcore.fit(self.x, y).slope - self.world.line.slope) for y in self.draws]
        self.draws.insert(0, self.draws.pop(int(np.argmax(strays))))
        self.use(simulated(mathcore.fit(self.x, self.draws[-1])))
        self.know(true_intercept=short(self.world.line.intercept), true_slope=short(self.world.line.slope))
        self.banner, panel = STAGE.rows(1, 9, gap=0)
        reach = np.add.outer(self.world.line(STATIONS), (-3.3 * self.noise, 3.3 * self.noise))
        self.plot = xy_plot(panel, (0, 10.6), span_of(reach, *self.draws, pad=0.02))
        self.truth = dashed_line(self.plot, self.world.line)
        self.cloud = Cloud(self.plot, self.x, self.draws[0], layer=-15)

    @beat("Where do data come from? Suppose that the world has a true line.")
    def true_line(self) -> None:
        self.play(enter(self.plot, self.truth, stagger=0.7))
        self.law = Formula("Y = {a} + {b} X", self.banner, size=56)
        self.true_name = Tag("true line: {true_intercept} + {true_slope} {x_var}", self.truth, side="top-left")
        self.play(enter(self.true_name, self.law, stagger=0.8))

    @beat(
        "Noise knocks each point off the line. Small knocks are common, and big ones are rare. We assume that they pile up into a bell: normal noise."
    )
    def noise_bell(self) -> None:
        x, on_line = STATIONS[2], self.world.line(STATIONS[2])
        self.places = Knob(np.full(len(STATIONS), x))
        self.bells = Bells(self.plot, self.places, lambda: self.world.line(self.places()), self.noise, BULGE)
        dot = Dots(self.plot, x, on_line, radius=13)
        knock = Segments(self.plot, x, on_line, x, dot.y, colour="residual", thickness=5)
        noisy = Formula('Y = {a} + {b} X + "noise":residual', self.banner, size=56)
        self.play(self.law.becomes(noisy), enter(dot, knock))
        self.law = noisy
        self.play(dot.to(y=on_line + 1.5 * self.noise))
        y = self.world.shed(np.full(CROWD, x), self.rng)
        self.crowd = Dots(self.plot, x, on_line, radius=5, opacity=0.7)
        self.add(self.crowd)
        places = x + self.rng.random(CROWD) * self.bells.bulge(y - on_line)
        self.pile_name = Tag("all at one x, stacked sideways", self.plot.at(x, y.min()), side="bottom", colour="data")
        self.play(self.crowd.to(x=places, y=y, seconds=3.5, lag=0.85), leave(dot, knock), self.pile_name.enter())
        self.play(self.bells.set(opacity=np.eye(len(STATIONS))[2]).enter(seconds=1.2))

    @beat("The model stands that same bell at every x, centred on the true line.")
    def every_x(self) -> None:
        self.play(leave(self.crowd, self.true_name, self.pile_name))
        self.play(self.places.to(STATIONS, seconds=2.5), self.bells.to(opacity=1.0))
        middles = self.world.line(STATIONS)
        self.centres = Segments(self.plot, STATIONS, middles, STATIONS + BULGE, middles, colour="residual")
        self.play(self.centres.enter())

    @beat("Each bell sheds points. They start on the true line, and the noise moves them.")
    def shed(self) -> None:
        clock, start = Knob(0.0), self.world.line(self.x)
        age = Cell(lambda: np.clip(clock() - np.arange(len(start)), 0, 1))
        self.cloud.set(
            y=lambda: start + (self.draws[0] - start) * smooth(age()), grown=lambda: np.minimum(5 * age(), 1)
        )
        self.add(self.cloud)
        self.play(clock.to(2.0, seconds=2.4, ease=steady))
        self.play(clock.to(float(len(start)), seconds=3, ease=steady))

    @beat("We see only the points, and fit a line. The hats mark its numbers as estimates, not the truth.")
    def hats(self) -> None:
        self.play(leave(self.bells, self.centres, self.truth))
        self.line = Trend(self.plot, lambda: self.cloud.fit().line)
        left, right = self.banner.columns(1, 1)
        guess = Formula("{y_hat} = {a_hat} + {b_hat} {x_var}", right, size=56, colour="fit")
        self.play(self.line.enter())
        self.wait_for("The hats")
        self.play(together(self.law.to(at=left), guess.enter(), stagger=0.6))
        a, b = rounded(lambda: self.line.line().intercept, 2), rounded(lambda: self.line.line().slope, 2)
        self.true_values = Label("true: {a} = {true_intercept},  {b} = {true_slope}", left, size=48, colour="chance")
        words = "fitted: {a_hat} = {intercept},  {b_hat} = {slope}"
        self.fit_name = Label(words, right, size=48, colour="fit", intercept=a, slope=b)
        self.wait_for("not the")
        self.play(self.law.becomes(self.true_values), guess.becomes(self.fit_name), self.truth.enter())
        self.wait(0.8)

    @beat("New noise gives a new fitted line. The true line stays where it is.")
    def new_noise(self) -> None:
        self.earlier: list[Trend] = []
        for turn, y in enumerate(self.draws[1:]):
            self.earlier.append(Trend(self.plot, self.line.line(), thickness=2, opacity=0.5))
            self.play(self.cloud.to(y=y, seconds=max(1.3 * 0.6**turn, 0.4)), self.earlier[-1].appear(seconds=0.1))
            self.wait(0.2)

    @beat("Now try any line, and stand the bells on it. Each sideways bar shows how likely its point is.")
    def likelihood(self) -> None:
        fit = self.fit
        self.slopes = fit.slope + np.linspace(-3.4, 3.4, 121) * self.world.slope_se(fit)
        self.play(
            leave(*self.earlier, self.fit_name, self.true_values, self.truth), self.plot.to(box=STAGE, seconds=0.6)
        )
        self.slope = Knob(fit.slope)
        self.line.set(line=lambda: fit.line.with_slope(self.slope()))
        self.play(self.slope.to(self.slopes[0]))
        self.trial_bells = bells = Bells(
            self.plot, STATIONS, lambda: self.line.line()(STATIONS), self.noise, BULGE, opacity=0.7
        )
        self.play(bells.enter())
        self.wait_for("Each")
        tips = Cell(lambda: fit.x + bells.bulge(fit.residuals_of(self.line.line())))
        self.sticks = Segments(self.plot, fit.x, fit.y, tips, fit.y, colour="doubt", thickness=6)
        self.play(self.sticks.enter(seconds=1.5, lag=0.5))

    @beat(
        "Assume that the knocks are independent, and multiply the bars. That is the likelihood. One very short bar drags it far down."
    )
    def multiply(self) -> None:
        self.play(self.plot.to(box=LEFT))
        words, row = LOWER.inset(16, 24).rows(1, 4, gap=8)
        self.factors = Factors(self.sticks, row, longest=BULGE)
        self.product = Label("likelihood = bar × bar × bar …", words, colour="doubt")
        self.play(self.factors.enter(), self.product.enter(seconds=2))
        worst = np.argmin(self.sticks.x1() - self.fit.x)
        spots = np.array([self.cloud.spots()[worst], self.factors.bars.ends()[0][worst]])
        self.rings = Dots(SCREEN, *spots.T, marker="ring", radius=22, colour="second")
        self.play(self.rings.enter())

    @beat("As the line turns, some bars grow and others shrink. The likelihood peaks, then falls.")
    def peak(self) -> None:
        heights = [mathcore.relative_likelihood(self.fit, self.fit.line.with_slope(b), self.noise) for b in self.slopes]
        plot = Plot(UPPER, self.slopes, (-0.06, 1.1), x_title=SLOPE, y_title="Likelihood", ticks="")
        self.hill = Score(plot, self.slope, self.slopes, np.array(heights), "doubt")
        self.play(self.rings.leave(0.3), self.hill.enter())

    @beat(
        "Watch just one point. As its square shrinks, its bar grows. The bell's formula has that square in its exponent."
    )
    def one_bar(self) -> None:
        bar = self.trial_bells.bulge
        gains = bar(self.fit.residuals) - bar(self.fit.residuals_of(self.line.line()))
        only = 1.0 * (np.arange(self.fit.n) == gains.argmax())
        self.squares = Squares(self.cloud, self.line, opacity=only)
        self.whole, x, y = {"x": self.plot.x_span(), "y": self.plot.y_span()}, only @ self.fit.x, only @ self.fit.y
        one = self.sticks.to(opacity=only, thickness=10), self.cloud.to(muted=1 - only, pinning=0.0)
        self.play(leave(*self.factors, self.product, *self.hill), self.squares.enter(), *one)
        self.play(self.plot.to(x=(x - 1.8, x + 1.8), y=(y - 3 * self.noise, y + 3 * self.noise)))
        self.rules = [Formula(rule, box, size=58) for rule, box in zip(PRODUCTS, RULES, strict=True)]
        self.play(self.slope.to(self.fit.slope, seconds=3.5, ease=out_and_back), self.rules[0].enter(seconds=3))

    @beat(
        "Multiply two bars, and their squares add. Multiply them all, and the sum is the {RSS}. The smaller that is, the bigger the likelihood."
    )
    def all_bars(self) -> None:
        self.play(self.rules[1].enter(seconds=1.5))
        self.wait_for("Multiply them")
        every = self.sticks.to(opacity=1.0, thickness=6), self.squares.to(opacity=0.8), self.cloud.unmute()
        self.play(self.rules[2].enter(seconds=1.5), self.trial_bells.leave(), self.plot.to(**self.whole), *every)
        self.wait_for("The smaller")
        self.play(self.rules[2].part("RSS").pulse(2))

    @beat("Turn the line again, and chart the {RSS} too. It falls as the likelihood rises.")
    def least_squares(self) -> None:
        self.play(together(leave(*self.rules, self.sticks), appear(*self.hill), stagger=1))
        ssr = self.fit.ssr_at_slope(self.slopes)
        valley = Plot(LOWER, self.slopes, (0, 1.06 * ssr.max()), x_title=SLOPE, y_title="{RSS}", ticks="x")
        self.play(Score(valley, self.slope, self.slopes, ssr, "residual").enter())
        self.charts = valley, self.hill.plot

    @beat("With normal noise, the peak and the valley line up. The least-squares line makes the data likeliest.")
    def likeliest(self) -> None:
        self.play(self.slope.to(self.fit.slope, seconds=2.2))
        self.play(*(Rule(plot, x=self.fit.slope, colour="fit").enter() for plot in self.charts))
        self.wait(1.5)
