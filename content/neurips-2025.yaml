- id: trust-region-reward-optimization
  title: Trust Region Reward Optimization and Proximal Inverse Reward Optimization Algorithm
  authors: [Yang Chen, Menglin Zou, Jiaqi Zhang, Yitan Zhang, Junyi Yang, Gael Gendron, Libo Zhang,
    Jiamou Liu, Michael J. Witbrock]
  year: 2025
  venue: NeurIPS
  kind: conference
  arxiv: "2509.23135"
  collections: [NeurIPS 2025 Papers]
  pin_topics: [Reinforcement Learning Foundations]
  summary: >-
    Recovering a reward from expert demonstrations is unstable when done adversarially, and the
    steadier alternatives come without proofs. The authors show that those alternatives all raise
    the likelihood of the expert's actions, and design trust-region reward updates that never lower
    it. Their practical algorithm, PIRO, equals or beats leading baselines on robotics benchmarks
    and on modelling animal behaviour.
  summary_by: model
  claims: ["18c29b0420e1"]

- id: long-term-rehearsal-learning
  title: Variance-Reduced Long-Term Rehearsal Learning with Quadratic Programming Reformulation
  authors: [Wen-Bo Du, Tian Qin, Tian-Zuo Wang, Zhi-Hua Zhou]
  year: 2025
  venue: NeurIPS
  kind: conference
  collections: [NeurIPS 2025 Papers]
  summary: >-
    Rehearsal learning picks actions that avert a predicted bad outcome, but so far for one round
    only. This paper extends it to goals that span many rounds, and recasts the intractable
    probability of success as a quadratic program. Two methods follow, one greedy and one that looks
    ahead to cut variance, along with a risk bound for estimated parameters.
  summary_by: model
  claims: ["0f37bd2d5a36"]

- id: linear-td-arbitrary-features
  title: Finite Sample Analysis of Linear Temporal Difference Learning with Arbitrary Features
  authors: [Zixuan Xie, Xinyu Liu, Rohan Chandra, Shangtong Zhang]
  year: 2025
  venue: NeurIPS
  kind: conference
  arxiv: "2505.21391"
  collections: [NeurIPS 2025 Papers]
  summary: >-
    Known convergence rates for linear temporal difference learning assume linearly independent
    features, which practice often violates. This paper proves mean-square rates for the unmodified
    algorithm with any features, for both discounted and average rewards. Since the solution may
    then not be unique, the proof rests on a new stochastic approximation theorem that measures
    distance to a set.
  summary_by: model
  claims: ["14bf4eb10628"]

- id: bias-variance-data-driven-optimization
  title: 'The Bias-Variance Tradeoff in Data-Driven Optimization: A Local Misspecification Perspective'
  authors: [Haixiang Lan, Luofeng Liao, Adam N. Elmachtoub, Christian Kroer, Henry Lam,
    Haofeng Zhang]
  year: 2025
  venue: NeurIPS
  kind: conference
  arxiv: "2510.18215"
  collections: [NeurIPS 2025 Papers]
  summary: >-
    Should decisions be optimized straight from samples, or through a fitted model? Earlier
    comparisons treat the model as simply right or wrong. The authors study the nearly right case
    and find that sample averaging, estimate-then-optimize and integrated estimation trade bias
    against variance according to how wrong the model is. Formulas for the bias reveal which errors
    harm decisions.
  summary_by: model
  claims: ["fbc6160a7aa4"]

- id: robust-constrained-mdp-policy-optimization
  title: Efficient Policy Optimization in Robust Constrained MDPs with Iteration Complexity Guarantees
  authors: [Sourav Ganguly, Arnob Ghosh, Kishan Panaganti, Adam Wierman]
  year: 2025
  venue: NeurIPS
  kind: conference
  arxiv: "2505.19238"
  collections: [NeurIPS 2025 Papers]
  summary: >-
    A policy trained in a simulator must stay safe when the real dynamics differ, yet primal-dual
    methods and robust value iteration both break down here. The proposed algorithm lowers the
    worst-case constraint cost while a constraint is violated, and otherwise raises the worst-case
    reward. It provably reaches a feasible, near-optimal policy, and saves time by needing no binary
    search.
  summary_by: model
  claims: ["8f6595a404e3"]

- id: learn2mix
  title: 'Learn2Mix: Training Neural Networks Using Adaptive Data Integration'
  authors: [Shyam Venkatasubramanian, Vahid Tarokh]
  year: 2025
  venue: NeurIPS
  kind: conference
  arxiv: "2412.16482"
  collections: [NeurIPS 2025 Papers]
  pin_topics: [Training and Scaling]
  summary: >-
    Ordinary training keeps the mix of classes in a batch fixed, however well each class has been
    learned. Learn2Mix shifts that mix as training goes, giving more room to the classes that the
    network still gets wrong. Backed by theory, it converges sooner on classification, regression
    and reconstruction benchmarks, and helps when compute is scarce or classes are imbalanced.
  summary_by: model
  claims: ["82d4abcb2e9f"]

- id: greedy-k-means-beyond-worst-case
  title: A Beyond-Worst-Case Analysis of Greedy k-means++
  authors: [Qingyun Chen, Sungjin Im, Benjamin Moseley, Ryan Milstrey, Chenyang Xu, Ruilong Zhang]
  year: 2025
  venue: NeurIPS
  kind: conference
  collections: [NeurIPS 2025 Papers]
  summary: >-
    Greedy k-means++ seeds clusters better than plain k-means++ in practice, although worst-case
    theory says the opposite. This paper closes the gap by analysing well-separated clusters with
    exponential tails, Gaussians among them. When the number of candidates drawn at each step is
    logarithmic in the number of clusters, as is usual, the greedy variant is provably the better
    one.
  summary_by: model
  claims: ["bbe81f1d9fc1"]

- id: repo-relu-preference-optimization
  title: 'RePO: Understanding Preference Learning Through ReLU-Based Optimization'
  authors: [Junkang Wu, Kexin Huang, Xue Wang, Jinyang Gao, Bolin Ding, Jiancan Wu, Xiangnan He,
    Xiang Wang]
  year: 2025
  venue: NeurIPS
  kind: conference
  arxiv: "2503.07426"
  collections: [NeurIPS 2025 Papers, Daily Papers]
  summary: >-
    Preference tuning of language models usually leans on sigmoid weighting or explicit
    regularization to avoid over-optimizing. RePO drops both for a ReLU margin loss whose single
    threshold filters out pairs that are already easy. The loss is a limit of SimPO and the tightest
    convex relaxation of ranking error, and it rivals or beats DPO and SimPO on chat benchmarks.
  summary_by: model
  claims: ["eaff12b047c1", "d01688dea2d6"]

- id: direct-fisher-score-estimation
  title: Direct Fisher Score Estimation for Likelihood Maximization
  authors: [Sherman Khoo, Yakun Wang, Song Liu, Mark Beaumont]
  year: 2025
  venue: NeurIPS
  kind: conference
  arxiv: "2506.06542"
  collections: [NeurIPS 2025 Papers]
  pin_topics: [Black-Box Optimization]
  summary: >-
    Some models can be simulated although their likelihood cannot be evaluated. The authors fit such
    models by estimating the likelihood's gradient directly, using score matching on simulations
    drawn near the current parameters. A linear surrogate reduces each estimate to least squares and
    smooths a rugged objective. They bound the resulting bias and beat existing methods on synthetic
    and real problems.
  summary_by: model
  claims: ["26496506885f"]

- id: fp64-is-all-you-need
  title: 'FP64 is All You Need: Rethinking Failure Modes in Physics-Informed Neural Networks'
  authors: [Chenhui Xu, Dancheng Liu, Amir Nassereldine, Jinjun Xiong]
  year: 2025
  venue: NeurIPS
  kind: conference
  arxiv: "2505.10949"
  collections: [NeurIPS 2025 Papers]
  summary: >-
    Physics-informed neural networks sometimes reach a low residual while remaining far from the
    true solution, and local optima usually get the blame. This paper traces the failure to
    single-precision arithmetic, which makes L-BFGS declare convergence too early. In double
    precision, plain networks solve the same equations, passing through the apparent failure as
    merely the middle of three training stages.
  summary_by: model
  claims: ["af48eb9141bf"]

- id: performative-prediction-lower-bounds
  title: Tight Lower Bounds and Improved Convergence in Performative Prediction
  authors: [Pedram Khorsandi, Rushil Gupta, Mehrnaz Mofakhami, Simon Lacoste-Julien, Gauthier Gidel]
  year: 2025
  venue: NeurIPS
  kind: conference
  arxiv: "2412.03671"
  collections: [NeurIPS 2025 Papers]
  summary: >-
    When a deployed model changes the data it later sees, repeated retraining should settle on a
    stable point. The authors prove tight convergence bounds for retraining on the latest data
    alone, then show that reusing earlier datasets breaks that limit. Their Affine Risk Minimizers
    converge on more problems, run faster on benchmarks, and come with a lower bound of their own.
  summary_by: model
  claims: ["e2060f6f442e"]

- id: dpo-with-ties
  title: On Extending Direct Preference Optimization to Accommodate Ties
  authors: [Jinghong Chen, Guangyu Yang, Weizhe Lin, Jingbiao Mei, Chenxu Lyu, Bill Byrne]
  year: 2025
  venue: NeurIPS
  kind: conference
  arxiv: "2409.17431"
  collections: [NeurIPS 2025 Papers]
  summary: >-
    Tied comparisons are normally thrown away before direct preference optimization. This paper
    replaces DPO's Bradley-Terry model with the Rao-Kupper and Davidson models, both of which allow
    a draw. Tied pairs then stop hurting quality and keep the policy closer to its reference, an
    effect that the authors explain theoretically. The variants outscore DPO at translation and
    mathematical reasoning.
  summary_by: model
  claims: ["4785a44c6a35"]

- id: non-stationary-bandit-convex-optimization
  title: 'Non-stationary Bandit Convex Optimization: A Comprehensive Study'
  authors: [Xiaoqi Liu, Dorian Baudry, Julian Zimmert, Patrick Rebeschini, Arya Akhavan]
  year: 2025
  venue: NeurIPS
  kind: conference
  arxiv: "2506.02980"
  collections: [NeurIPS 2025 Papers]
  summary: >-
    How well can a learner track changing convex losses when it sees just one function value each
    round? The authors bound regret in terms of switches, total variation and path length. A
    polynomial-time algorithm built on sleeping experts is minimax-optimal in the first two for
    strongly convex losses, and a costlier exponential-weights method achieves the same for general
    convex ones.
  summary_by: model
  claims: ["252459bd7521"]

- id: entropy-regularized-rl-convergence
  title: Convergence Theorems for Entropy-Regularized and Distributional Reinforcement Learning
  authors: [Yash Jhaveri, Harley Wiltzer, Patrick Shafto, Marc G. Bellemare, David Meger]
  year: 2025
  venue: NeurIPS
  kind: conference
  arxiv: "2510.08526"
  collections: [NeurIPS 2025 Papers]
  summary: >-
    Reinforcement learning promises an optimal policy but rarely says which one. This paper shows
    that letting entropy regularization fade, with its temperatures decoupled, leads to a specific
    optimal policy that keeps its diversity, for example one that is uniform over the best actions.
    Values and return distributions converge too, which gives an algorithm for estimating that
    policy's returns as precisely as desired.
  summary_by: model
  claims: ["63d6e6064157"]

- id: compo
  title: 'ComPO: Preference Alignment via Comparison Oracles'
  authors: [Peter Chen, Xi Chen, Wotao Yin, Tianyi Lin]
  year: 2025
  venue: NeurIPS
  kind: conference
  arxiv: "2505.05465"
  collections: [NeurIPS 2025 Papers]
  summary: >-
    Noisy preference pairs, whose two responses are about equally likely, can make aligned models
    wordy and push probability away from the preferred answer. ComPO learns from such pairs through
    comparison oracles rather than loss gradients, with a convergence proof for its basic form.
    Tests on Mistral, Llama and Gemma models suggest that pairs with small and large margins deserve
    different treatment.
  summary_by: model
  claims: ["b8def2c24c7d"]

- id: rgb-only-camera-optimization
  title: RGB-Only Supervised Camera Parameter Optimization in Dynamic Scenes
  authors: [Fang Li, Hao Zhang, Narendra Ahuja]
  year: 2025
  venue: NeurIPS
  kind: conference
  arxiv: "2509.15123"
  collections: [NeurIPS 2025 Papers]
  summary: >-
    Recovering camera parameters from video with moving objects usually takes motion masks, depth or
    other data that casual footage lacks. ROS-Cam estimates them from one RGB video by tracking a
    sparse set of patches, down-weighting points that move, and optimizing in two stages. On five
    datasets it is faster and more accurate, as 4D reconstructions from its cameras confirm.
  summary_by: model
  claims: ["e39feeed9f0e"]

- id: deep-legendre-transform
  title: Deep Legendre Transform
  authors: [Aleksey Minabutdinov, Patrick Cheridito]
  year: 2025
  venue: NeurIPS
  kind: conference
  arxiv: "2512.19649"
  collections: [NeurIPS 2025 Papers]
  pin_topics: [Learning to Optimize]
  summary: >-
    Classical ways to compute a convex conjugate become hopeless as dimension grows. The authors
    train a neural network on an implicit Fenchel identity, which avoids nested max-min problems and
    yields an estimate of its own error. The method is accurate on high-dimensional examples, and
    with Kolmogorov-Arnold networks and symbolic regression it recovers some conjugates in exact
    form.
  summary_by: model
  claims: ["5f9e61f8c492"]

- id: splus-stable-whitening-optimizer
  title: A Stable Whitening Optimizer for Efficient Neural Network Training
  authors: [Kevin Frans, Sergey Levine, Pieter Abbeel]
  year: 2025
  venue: NeurIPS
  kind: conference
  arxiv: "2506.07254"
  collections: [NeurIPS 2025 Papers]
  summary: >-
    SPlus is a whitening optimizer that mends three faults of Shampoo. Bounded updates stop the
    divergence caused by stale matrix inverses, scaling by layer shape carries learning rates across
    widths, and iterate averaging tames the noise of large steps. On Transformers for language,
    image classification and diffusion, it matches Adam in roughly half the steps and 62 to 83% of
    the time.
  summary_by: model
  claims: ["2fb94d547130"]
