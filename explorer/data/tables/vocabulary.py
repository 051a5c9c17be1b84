"""What the names of columns, and a few special cells, usually mean."""

import re


def _whole(words: str) -> re.Pattern[str]:
    """A name that is one of `words`, perhaps with units in brackets."""
    return re.compile(rf"(?![(\[])(?:{words}):?(?: ?[(\[].*)?", re.IGNORECASE)


def _containing(words: str) -> re.Pattern[str]:
    """A name with one of `words` in it, set off by anything but letters."""
    return re.compile(rf"(?:.*[^a-z])?(?:{words})(?:[^a-z].*)?", re.IGNORECASE)


MISSING = re.compile(r"n/?a|nan|null|none|missing|#n/a|<na>|[-–—.?]", re.IGNORECASE)
DASH = re.compile("[-–—]")
#: Rows that have no place among bins that have one.
UNPLACED = _whole(
    rf"{MISSING.pattern}|unknown.*|.* unknown|not [a-z ]+|no (answer|response|data)|don.?t know|"
    "unspecified|refused|prefer not.*|others?|all( .*)?|overall|calms?|variable|vrb"
)
FAULTY = re.compile(r"[-+]?(inf|infinity|∞)|#[A-Z/0]+[!?]", re.IGNORECASE)
INFINITY = re.compile(r"\+?(inf|infinity|∞)", re.IGNORECASE)
UNIT = re.compile(r"[-–—%]?|[(\[].*[)\]]")
TOTAL = _whole(r"(grand |row |column )?totals?|total .*|sum|summe|gesamt|totale?|合计|合計")
#: Words that are a total only where they come last and the numbers add up.
PERHAPS_TOTAL = _whole("all( .*)?|overall|")

INDEX = _whole(
    r"|#|index|idx|unnamed: 0|no\.?|nr\.?|row|obs|observation|subject|participant|trial|(.*[ _])?id"
)
POSITION = _whole(
    r"x|le|bins?|buckets?|class|positions?|pos|(grey|gray)?[ _]?levels?|(bin[ _]?)?"
    r"(cent(er|re)s?|mid(point)?s?|edges?|starts?)|(bin|x)[ _]?(low|left|min|value)|breaks"
)
LOW = _containing("x?low|lower|lo|left|x?min|start|from|begin")
HIGH = _containing("x?high|upper|hi|right|x?max|end|to|stop")
_EDGE = (
    r"(?:[a-z]+[ _.]|bin|x)?(?:{})s?(?:[ _.]?(?:edge|bound|boundary|limit)s?)?|(?:bin|x)[ _.]?{}"
)
#: A lone column of edges. Stricter than LOW and HIGH, which "time (min)" would pass for.
LEFT_EDGE = _whole(_EDGE.format("start|left|lower|low|from|edge|break", "min"))
RIGHT_EDGE = _whole(_EDGE.format("end|right|upper|high|to|stop|^le", "max"))
CENTRE = _whole(r"(bin[ _]?)?(cent(er|re)|mid(point)?)s?")
#: A column that says whose measurements a row holds.
INDIVIDUAL = _whole(
    r"((first|last|full|sur)[ _]?)?name|(.*[ _])?id|(student|pupil|participant|patient|subject|"
    r"person|respondent|player|athlete|employee|child|animal|specimen|sample)([ _]?name)?"
)
LABEL = _whole("labels?|class|group|target|category|species|condition|type|digit|series")
NAME = _whole("name|file|filename|image|sample|histogram|(.*[ _])?id")
#: Beside such a first cell, a row of numbers is a header.
CORNER = re.compile("|".join(p.pattern for p in (POSITION, LABEL, NAME)), re.IGNORECASE)

COUNTS = _containing(
    r"counts?|freq(uency|uencies)?(?!.*hz)|hist|histograms?|entries|occurrences|pixels|masses|"
    r"prob|probability|probabilities|pmf|proportion|anzahl|häufigkeit|^n$|^weights$"
)
PAIR = _whole("p|q")
DENSITY = _containing(r"density|densities|pdf|d[^/]*/ ?d.*")
CUMULATIVE = _containing("cum|cumul|cumulative|cumulated|cumsum|e?cdf|running (total|sum)")
SAMPLES = _containing("samples|observations|measurements")
#: Columns that describe another column, not a histogram of their own.
COMPANION = _containing(
    "stat|syst?|err|errors?|unc|uncertainty|std|stdev|stderr|sd|sem|sumw2|bin[ _]?width"
)
SHARE = _containing("%|percent|percentage|pct|share|relative|fraction|proportion|density")
