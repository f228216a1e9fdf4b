"""The words of a review in other languages, with the English word for each. Model-written."""

import re
import unicodedata

WORDS = {
    "decision": "entscheidung decisao decisione beslissing dictamen parecer 决定 決定 判定 採否"
    " 录用结果 审稿结果 评审结果 査読結果",
    "status": "estado statut etat situacao stato 状态 状態",
    "result": "ergebnis resultado resultat esito 结果 結果",
    "accepted": "angenommen akzeptiert aceptad[oa]s? aceit[oa]s? apro[bv]ad[oa]s?"
    " acceptee?s? retenue? accettat[oa] geaccepteerd 录用 接收 接受 採択 採録",
    "rejected": "abgelehnt rechazad[oa]s? rejeitad[oa]s? recusad[oa]s? repro[bv]ad[oa]s? refusee?"
    " rejetee? rifiutat[oa] respint[oa] afgewezen 拒稿 拒绝 退稿 不採択 不採録 不录用 未录用",
    "withdrawn": "zuruckgezogen retirad[oa]s? retiree? ritirat[oa] 撤稿 撤回 取り下げ",
    "published": "veroffentlicht publicad[oa]s? publiee? pubblicat[oa] 已发表 掲載済",
    "not": "nicht nao pas niet",
}


def _unaccented(text: str) -> str:
    return re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", text))


def _pattern(word: str) -> str:
    return rf"\b{word}\b" if word.isascii() else _unaccented(word)


_ANY = re.compile(
    "|".join(f"(?P<{to}>{'|'.join(map(_pattern, words.split()))})" for to, words in WORDS.items()),
    re.IGNORECASE,
)


def in_english(text: str) -> str:
    return _ANY.sub(lambda word: f" {word.lastgroup} ", _unaccented(text))
