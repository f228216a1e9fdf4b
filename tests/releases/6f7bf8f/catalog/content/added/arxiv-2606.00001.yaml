title: Bandits of Kind 1
authors: [Ada Example, Bo van Sample]
abstract: We study an invented problem about arm1 prior1 regret1 bound1 and solve it.
kind: preprint
year: 2026
date: '2026-02-01'
arxiv: '2606.00001'
url: https://arxiv.org/abs/2606.00001v2
keywords: [cs.LG]
collections: [Bandits]
