title: Bandits of Kind 2
authors: [Ada Example, Bo van Sample]
abstract: We study an invented problem about arm2 prior2 regret2 bound2 and solve it.
kind: preprint
year: 2026
date: '2026-06-01'
arxiv: '2606.00002'
url: https://huggingface.co/papers/2606.00002
pdf: https://arxiv.org/pdf/2606.00002
collections: [Daily Papers]
