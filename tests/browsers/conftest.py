"""Firefox and WebKit, through Selenium. Only `make browsers` runs the journeys."""

import os
import shutil
import sys

import pytest
from support import Project, hosted, invented_papers

FORMULAS = {
    "id": "formulas",
    "title": "Tides in $O(n^2)$ Time",
    "abstract": r"We show $\frac{a}{b}$, $$\begin{aligned}x&=1\\x+y+z&=2\end{aligned}$$ and $"
    + " + ".join(f"x_{{{number}}}" for number in range(60))
    + "$.",
}


def program(name, remedy):
    return shutil.which(name) or pytest.fail(f"{name} is not on PATH; {remedy}", pytrace=False)


def firefox(webdriver):
    options = webdriver.FirefoxOptions()
    options.binary_location = shutil.which("firefox-esr") or program(
        "firefox", "install Firefox, on Debian with `apt-get install firefox-esr`"
    )
    options.add_argument("-headless")
    # Nothing but the site, on loopback, is asked for.
    options.set_preference("network.proxy.type", 0)
    options.set_preference("network.dns.disabled", True)
    driver = program("geckodriver", "install it with `conda install -c conda-forge geckodriver`")
    return webdriver.Firefox(options, webdriver.FirefoxService(driver))


def webkit(webdriver):
    remedy = "on Debian, `apt-get install webkit2gtk-driver xvfb xauth`"
    driver = program("WebKitWebDriver", remedy)
    if sys.platform == "linux" and not os.environ.get("DISPLAY"):
        pytest.fail(f"WebKit needs a display, such as xvfb-run's; {remedy}", pytrace=False)
    return webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), webdriver.WebKitGTKService(driver))


@pytest.fixture(scope="session", params=[firefox, webkit])
def driver(request):
    # Imported late, since `make test` reads this file without having Selenium.
    from selenium import webdriver

    with request.param(webdriver) as driver:
        driver.implicitly_wait(20)
        driver.set_window_size(1200, 800)
        yield driver


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("journeys"))
    project.write("papershelf.toml", '[[topics]]\nname = "Ice"\nphrases = ["ice sheet"]\n')
    papers = [paper | {"id": f"p{number}"} for number, paper in enumerate(invented_papers(60))]
    project.write_papers([*papers, FORMULAS])
    project.build()
    with hosted(project.site) as address:
        yield address
