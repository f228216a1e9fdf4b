"""The wordings of `made_up_entries`. Bars separate choices; `Writer.filled` fills the braces."""

import re

from papershelf.sources.recognise.venues import KNOWN_VENUE

KNOWN = re.findall(r"[\w&-]{3,}", KNOWN_VENUE.pattern.partition("(?i")[0])
MONTHS = "January|February|March|April|May|June|July|August|September|October|November|December"
PLACES = (
    "New York, NY, USA|Vancouver, Canada|Berlin, Heidelberg|Cambridge, MA|Beijing, China|London"
    "|Long Beach, California|Florence, Italy|Sydney, Australia|Kyoto, Japan|San Francisco|Online"
)
PUBLISHERS = (
    "Springer|IEEE|ACM|PMLR|MIT Press|Elsevier|Wiley|Association for Computational Linguistics"
)
JOURNALS = (
    "Journal of {W} {W}|Journal of {W} and {W}|{W} {W}|{W} and {W}|{W} Letters"
    "|{N} Letters|{N} Reviews|{W} Reviews|{W}"
    "|IEEE Transactions on {W} {W} and {W}|ACM Trans. {B}. {B}.|J. {B}. {B}. {B}.|{B} {B} {B}"
    "|{B}. {B}.|IEEE Trans. on {W} {W}|{U} {W}|Nature|Science|Nature {W}|PLoS {W} {W}"
    "|{W} {W} Review|Annual Review of {W}|International Journal of {W} {W}|Frontiers in {W}"
    "|{W}, {W}, and {W}|{W} & {W}|{W}: {W} and {W}|ACM {W} {W} ({U})|{W} {W} and {W} ({U})"
    "|{N} University Press|Communications of the ACM|Foundations and Trends in {W} {W}"
)
MEETINGS = (
    "Proceedings of the {n}th International Conference on {W} {W}|Proc. of {U}|Proceedings of {U}"
    "|International Conference on {W} and {W} ({U})"
    "|Advances in Neural Information Processing Systems"
    "|Proceedings of the {y} {U} Conference on {W}, {W} and {W} {W}|{U} Workshop on {W} {W} for {W}"
    "|{n}th {U} Symposium on {W} {W}|Findings of {U}|{U} Workshop|{U} Findings|{U} {W}|{U}/{U}"
    "|Proceedings of the {n}th Annual Meeting of the Association for {W} {W} (Volume 1: Papers)"
    "|PhD thesis, University of {N}|Technical Report|Masters Thesis|MSc thesis|{U}_W"
    "|Ph.D. Dissertation, {N} University|Book|Tech report"
    "|{I}. {N} & {I}. {N} (Eds.), {W} {w} and {w}|Submitted to {U}|Accepted by {U}|To appear in {U}"
)
PREPRINTS = (
    "arXiv|Arxiv|arxiv|arXiv preprint|ArXiv|CoRR|bioRxiv|Preprint|preprint|Under review|in press"
)
DATES = "{y}|{y}|{y}|{y}|{y}|{y}|{M} {y}|{m}. {y}|{m}, {y}|{y}.{d}|{y}/{d}|{y}-{d}-{d}|{n} {m} {y}"
SHORT = (
    "{V} {y}|{V} {y}|{V} {y}|{V}, {D}|{V}{y}|{V}'{yy}|{V} '{yy}|{V}' {yy}|{V} {yy}|{V}-{yy}"
    "|{V} ({y})|{D}, {V}|{V} {yy}{d}|'{yy}|{W} '{yy}|{y} {V}|{y}-{V}|{V}|{V}|{D}"
)
LONG = (
    "{V}, {D}|{V} {y}|{V} ({y})|{V}|{V}. {D}|{V}, {n}({n}), {p}|{V} {n}({n}):{p}, {y}"
    "|{V} {n}, {p} ({y})|{V}, vol. {n}, no. {n}, pp. {p}, {D}|{V} {n}.{n} ({y}): {p}"
    "|{V}. {y};{n}({n}):{p}|{V} {n}:{p}|{V}, pp. {p}. {P}, {y}|{V} (pp. {p}). {P}"
    "|{V}, pages {p}, {L}, {D}. {P}|{V}, {L}, {D}|{V} {n}, no. {n} ({y}): {p}"
    "|{V}, {y}, {n}({n}): {p}|{V}, {n}, e{y}{n}"
)
HONOURS = (
    "Oral|Spotlight|oral|Best Paper Award|Highlight|Poster|Outstanding Paper|Best paper|Retracted"
)
BODIES = (
    "{N} University|University of {N}|{U}|Google|Microsoft Research|{N} Lab|{N} AI"
    "|{W} {W} Institute|{N}, {U}|{N} Inc|{U} & {N}|* equal contribution"
)
TEAMS = (
    "{W} Research Council|{N} Team|The {W} {W} Consortium|World {W} Organization|OpenAI|Anonymous"
    "|{U} and {N}|{N} University"
)
LABELS = "paper|pdf|code|Paper|PDF|Code|arXiv|project page|slides|link|bib|GitHub"
TALK = (
    "A curated list of {w} {w} papers and resources"
    "|Please feel free to open a {<pull request>} or an issue"
    "|If you find this repository useful, please cite our {<survey>}"
    "|See also {<{W} {W}>} for more {w}|Contributions are welcome"
    "|This list is maintained by {<{N} {N}>} and {N} {N}|Thanks to {<{N} {N}>}|We added {<{T}>}"
    "|Our paper {<{T}>} has been accepted by {U} {y}|Featured in {<the {w} {w}>}"
    "|Papers are sorted by date|For more details, see {<{T}>}|Check out {<{W} {W} {W}>}|Coming soon"
    "|Here are some papers on {w} {w}|Inspired by {<awesome-{w}>}"
    "|You can find the {w} {<over here>}|{<{W} {W}>} is a {w} for {w} {w}"
    "|A good introduction to {w} and {w}|The following papers are about {w}"
    "|I think this is the best paper on {w} {w}|Note that {<{T}>} also uses {w}"
    "|* denotes equal contribution|Last updated on {M} {n}, {y}|More to come|Must read|A classic"
    "|Also known as {W} {W}|Back to top|{N}'s {w} on {w} {w}|thanks to {<{N} {N}>}|from {N} {N}"
    "|Cited in {<{T}>} and {<{T}>}"
)
TITLES = (
    "{W}|{W} {W}|{W} {W}|{W} {W} {W}|{W} {N}|{W} in {W} {W}|{W} and {W}|{Z}|{T}, {W} and {W}"
    "|{T} ({U})|{T} ({w})|{T}: {W}, {W}, and {W}|{T} - A {W}|Is {w} {w}, or is it {w}?"
    "|{W}, {w}, and {w} of {w}|{W}: {W}, {W} {W} and {W} {W}|{T}, with {w} to {w}|{W} {W} {n}"
    "|{W} is not {w}, it is {w}|{W} in {W} {n}|{W}: Why {W} Are {W}|The {W}, {W} and {W}"
)
MARKED_TITLES = (
    "{T}. {W} {w} {w}|{T} {y}|{W}, {W}, {W}|{U} {y} {W} on {W}: {T}|{W} Is [{U}]: {W} vs. {W}"
    "|({W}) {T}"
)
TAGS = "{w}|{W}|{w} {w}|{W} {W}|{w}, {w}|{Z}|{B}|{W} {w} in {w} {w}|{W}: {W}"
CHINESE = (
    "的一是了我不人在有这中大来上个到说们为子和你地出道也"
    "时年图像模型学习方法数据网络生成提出研究分析"
)
