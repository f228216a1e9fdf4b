"""Abstracts read as their authors meant, judged on the page in a real browser."""

import json

import pytest
from support import CASES, Project, hosted

GIVEN = [json.loads(line) for line in (CASES / "text.jsonl").read_text("utf-8").splitlines()]


def case(source, shown=None, **marks):
    return {"input": source, "shown": shown or source, **marks}


OF_THE_SAME_KINDS = [
    case(r"A {\bf bold {\it nested}} claim.", "A bold nested claim.", strong=["bold nested"], em=["nested"]),
    case("**R**ead **a**ll and La**n**g _now_.", "Read all and Lang now.", strong=["R", "a", "n"], em=["now"]),
    case("A* and D* search, 2*3*4, x**2 + y**2, *.py or *.txt, p*<0.05."),
    case("Call __init__ or snake_case_name with --flag on {1, 2} or {}."),
    case("From US$5 to US$10, or $1.5M-$2M, or 5$ and 10$, in $HOME and $PATH."),
    case(r"It takes $5 and 10\% less than we had for $x$.", "It takes $5 and 10% less than we had for ¤."),
    case(r"A $3$D net, $\sim$1,000 runs, $ a + b $ and $$c$$ cost \$4.", "A ¤D net, ¤1,000 runs, ¤ and ¤ cost $4."),
    case(r"So $f = \text{1 if $x$}$ and \begin{equation}a=b\end{equation} hold.", "So ¤ and ¤ hold."),
    case(r"It is 3\times faster, in \mathcal{O}(n) \ldots", "It is 3× faster, in ¤(n) …"),
    case(r"Bj\o rn, Fran\c{c}ois, Mart\'{\i}n and \v Sk, pp. 3--5.", "Bjørn, François, Martín and Šk, pp. 3–5."),
    case(r"As shown~\cite{key2020} by \ours{} and \own{two}.", r"As shown [key2020] by ours and \own{two}."),
    case("A `quoted' word, ``mixed\" quotes, f''(x) and `code`.", "A ‘quoted’ word, “mixed” quotes, f''(x) and code."),
    case(r"We ask: $\textit{does it wrap}$?", "We ask: does it wrap?", em=["does it wrap"]),
    case("See [code](https://example.org/a_(b)) (or https://example.org/?a=1&copy=2).",
         "See code (or https://example.org/?a=1&copy=2).",
         links=["https://example.org/a_(b)", "https://example.org/?a=1&copy=2"]),
    case(r"No [link](javascript:alert(1)) nor \url{data:text/html,x}.", "No [link](javascript:alert(1)) nor data:text/html,x."),
    case(r"Text $\text{<img src=x onerror=alert(1)>}$ {% raw %} {# c #}.", "Text ¤ {% raw %} {# c #}."),
    case(r"An \emph{unclosed brace, a lone } and a $ sign.", "An unclosed brace, a lone and a $ sign.", em=["unclosed brace, a lone "]),
    case("Deep $" + "{" * 900 + "x" + "}" * 900 + "^$ and $" + "{" * 9000 + "$ braces."),
    case("Regret is mathcal O(K^{2/3}) or Omega left( mK + M right), in ell_2 and L_2^2-loss.", "Regret is ¤ or ¤, in ¤ and ¤-loss."),
    case("It falls from O(n^2) to n^2 (see x_t), 10^3 times.", "It falls from ¤ to ¤ (see ¤), ¤ times."),
    case("With O(n^2), small_fc_lopt, M^3ViT (S^2AP), beta and run_2.txt stay.", "With ¤, small_fc_lopt, M^3ViT (S^2AP), beta and run_2.txt stay."),
    case("What was lost is not guessed: O(1{varepsilon^3}{d}), frac1t^2, n^-1/2, x_t+1."),
    case("Erd{ö}s ran 5{,}000 of {Lens of Logic (LOL)} on {a, b} and {x}.", "Erdös ran 5,000 of Lens of Logic (LOL) on {a, b} and {x}."),
    case("Itâ\x80\x99s &lt;b&gt; mis\x02read &notanentity;.", "It’s <b> misread &notanentity;."),
]  # fmt: skip

ALL = GIVEN + OF_THE_SAME_KINDS
LAID_OUT = (
    f"Wide ${' + '.join(f'x_{{{n}}}' for n in range(40))}$ and "
    r"$$\begin{aligned}a&=b+c\\d+e+f&=g\end{aligned}$$ $$\begin{cases}1&x\\200+y&z+w\end{cases}$$"
)

READ_ABSTRACT = """abstract => {
  const all = (selector, read) => [...abstract.querySelectorAll(selector)].map(read);
  for (const math of abstract.querySelectorAll("math")) math.replaceWith("¤");
  return {
    shown: abstract.textContent.trim(),
    em: all("em", (node) => node.textContent),
    strong: all("strong", (node) => node.textContent),
    links: all("a", (node) => node.getAttribute("href")),
  };
}"""


@pytest.fixture(scope="module")
def url(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("abstracts"))
    project.write_papers(
        {"id": f"p{number}", "title": r"On $\alpha$-Cuts", "abstract": item["input"]}
        for number, item in enumerate(ALL)
    )
    project.write_papers(
        [{"id": "layout", "title": "Layout", "abstract": LAID_OUT}], "content/more.jsonl"
    )
    project.build()
    with hosted(project.site) as url:
        yield url


def test_abstracts_show_as_meant(page, url):
    for number, item in enumerate(ALL):
        page.goto(f"{url}papers/p{number}/")
        shown = page.locator(".abstract").first.evaluate(READ_ABSTRACT)
        assert shown | {"input": item["input"]} == {"em": [], "strong": [], "links": []} | item


def test_a_formula_in_a_title_is_mathml(page, url):
    page.goto(f"{url}papers/p0/")
    assert page.locator("h1 math").text_content() == "α"


def test_rows_align_and_a_wide_formula_scrolls_by_itself(page, url):
    page.set_viewport_size({"width": 360, "height": 700})
    page.goto(f"{url}papers/layout/")
    wide, aligned, cases = page.locator(".abstract math").all()
    overflows = "node => node.scrollWidth > node.clientWidth"
    assert wide.evaluate("math => { math.scrollLeft = 100; return math.scrollLeft }") == 100
    assert not page.locator(".abstract").first.evaluate(overflows)
    assert not page.locator("html").evaluate(overflows)

    def left_edges(math, column):
        read = "nodes => nodes.map(node => Math.round(node.getBoundingClientRect().left))"
        return math.locator(f"mtd:nth-child({column}) > :first-child").evaluate_all(read)

    for math, column in ((aligned, 2), (cases, 1), (cases, 2)):
        upper, lower = left_edges(math, column)
        assert upper == lower
