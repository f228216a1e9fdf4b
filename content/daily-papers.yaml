- id: physics-problem-solving-rlhaif
  title: Enhancing LLMs for Physics Problem-Solving using Reinforcement Learning with Human-AI Feedback
  authors: [Avinash Anand, Kritarth Prasad, Chhavi Kirtani, Ashwin R Nair, Mohit Gupta, Saloni Garg,
    Anurag Gautam, Snehal Buldeo, Rajiv Ratn Shah]
  year: 2024
  arxiv: "2412.06827"
  collections: [Daily Papers]
  pin_topics: [RLHF and Reward Models, Preference Optimization]
  summary: >-
    Language models often stumble on the arithmetic and concepts of school physics. This study
    fine-tunes LLaMA2 and Mistral by reinforcement learning on feedback from both people and AI,
    comparing PPO, DPO and ReMax. On PhyQA, a set of hard textbook problems, Mistral with PPO stands
    out, scoring 58.67 on METEOR and 0.74 on a reasoning measure.
  summary_by: model
  claims: ["7d4098d49b95"]

- id: remax
  title: 'ReMax: A Simple, Effective, and Efficient Method for Aligning Large Language Models'
  authors: [Ziniu Li, Tian Xu, Yushun Zhang, Yang Yu, Ruoyu Sun, Zhi-Quan Luo]
  year: 2023
  arxiv: "2310.10505"
  collections: [Daily Papers]
  summary: >-
    PPO is heavier than alignment needs, since text generation is cheap to simulate, deterministic
    and rewarded only at the end. ReMax exploits this with plain REINFORCE and a new way to lower
    its variance. It takes six lines to write, removes several hyperparameters, halves memory use
    and runs each iteration about twice as fast, with no loss of task quality.
  summary_by: model
  claims: ["fa747567dac3"]

- id: reinforce-plus-plus
  title: 'REINFORCE++: A Simple and Efficient Approach for Aligning Large Language Models'
  authors: [Jian Hu]
  year: 2025
  arxiv: "2501.03262"
  collections: [Daily Papers]
  summary: >-
    Aligning language models with PPO means training a costly critic beside the policy. REINFORCE++
    adds PPO's stabilizing techniques to the classic REINFORCE algorithm and does without the
    critic, aiming for simple and cheap training. In the authors' experiments it is steadier than
    GRPO and needs less computation than PPO for similar results. An implementation ships in
    OpenRLHF.
  summary_by: model
  claims: ["b55a25942cfb"]

- id: neur2ro
  title: 'Neur2RO: Neural Two-Stage Robust Optimization'
  authors: [Justin Dumouchelle, Esther Julien, Jannis Kurtz, Elias B. Khalil]
  year: 2023
  arxiv: "2310.04345"
  collections: [Daily Papers]
  summary: >-
    Two-stage robust optimization nests three levels of decisions and is very slow to solve when
    they are discrete. Neur2RO puts a neural estimate of the second stage's value inside the
    classical column-and-constraint generation loop. On knapsack problems it comes within about 2%
    of the best known answers in seconds rather than hours, and solves capital budgeting 10 to 100
    times faster.
  summary_by: model
  claims: ["9c80f53bb3e4"]

- id: reinmax
  title: 'Bridging Discrete and Backpropagation: Straight-Through and Beyond'
  authors: [Liyuan Liu, Chengyu Dong, Xiaodong Liu, Bin Yu, Jianfeng Gao]
  year: 2023
  arxiv: "2304.08612"
  collections: [Daily Papers]
  summary: >-
    Gradients cannot flow through discrete latent variables, so training relies on heuristics such
    as the straight-through estimator. The authors show that this heuristic is accurate to first
    order, and use Heun's method to build ReinMax, which is accurate to second order. It needs no
    second derivatives, costs almost nothing extra, and beats earlier estimators on a range of
    tasks.
  summary_by: model
  claims: ["fe5c6d88e40f"]

- id: relu-optimal-sets
  title: Optimal Sets and Solution Paths of ReLU Networks
  authors: [Aaron Mishkin, Mert Pilanci]
  year: 2023
  arxiv: "2306.00119"
  collections: [Daily Papers]
  pin_topics: [Learning and Convergence Theory]
  summary: >-
    What do all the optimal solutions of a ReLU network look like? By rewriting training as a convex
    program, this paper describes the global optima as a polyhedron and extends the description to
    every stationary point. From this come an optimal way to prune to a minimal network, conditions
    under which the regularization path is continuous, and results on sensitivity.
  summary_by: model
  claims: ["907ba1da29b9"]

- id: mu-lo
  title: 'μLO: Compute-Efficient Meta-Generalization of Learned Optimizers'
  authors: [Benjamin Thérien, Charles-Étienne Joseph, Boris Knyazev, Edouard Oyallon, Irina Rish,
    Eugene Belilovsky]
  year: 2024
  arxiv: "2406.00153"
  collections: [Daily Papers]
  summary: >-
    Learned optimizers tend to fail on networks bigger than those they were trained on. The authors
    carry the Maximal Update Parametrization over to learned optimizers, so that what is learned on
    small models transfers to large ones. After 103 GPU-hours, their best optimizer equals or beats
    the vastly costlier VeLO on wide networks, and it copes better with deeper models and longer
    runs.
  summary_by: model
  claims: ["723e5b093c67"]

- id: policy-regularized-robust-mdps
  title: Policy Regularized Distributionally Robust Markov Decision Processes with Linear Function Approximation
  authors: [Jingwen Gu, Yiting He, Zhishuai Liu, Pan Xu]
  year: 2025
  arxiv: "2510.14246"
  collections: [Daily Papers]
  summary: >-
    An agent learning online may later face dynamics unlike those it trained on, and policy
    optimization is little understood in that case. DR-RPO learns robust policies by regularizing
    toward a reference policy, with linear function approximation and an optimism bonus for
    exploration. It has sublinear regret and guarantees on a par with value-based methods, and
    experiments in several domains bear this out.
  summary_by: model
  claims: ["082cf1758a3f"]

- id: two-timescale-extragradient
  title: Two-timescale Extragradient for Finding Local Minimax Points
  authors: [J. Chae, K. Kim, D. Kim]
  year: 2023
  arxiv: "2305.16242"
  collections: [Daily Papers]
  summary: >-
    Gradient methods struggle to find the right solutions of minimax problems. Using dynamical
    systems theory, this paper shows that extragradient with different step sizes for the two
    players settles at points meeting a second-order requirement for local minimax optimality.
    Unlike earlier analyses, the proof holds even when the Hessian in the maximizing variable is
    degenerate.
  summary_by: model
  claims: ["089fa15d77c3"]

- id: learned-optimizer-tradeoffs
  title: Practical tradeoffs between memory, compute, and performance in learned optimizers
  authors: [Luke Metz, C. Daniel Freeman, James Harrison, Niru Maheswaranathan,
    Jascha Sohl-Dickstein]
  year: 2022
  arxiv: "2203.11860"
  collections: [Daily Papers]
  summary: >-
    A learned optimizer can train a model in fewer steps, but its own memory and compute may cancel
    the gain. This study measures how design choices set the balance of cost and quality across many
    learned and hand-designed optimizers. The findings lead to a new learned optimizer that runs
    faster and needs less memory than its predecessors, released as open source.
  summary_by: model
  claims: ["d09afdbe3bf8"]

- id: bayesian-optimization-efficient-models
  title: Bayesian Optimization for Selecting Efficient Machine Learning Models
  authors: [Lidan Wang, Franck Dernoncourt, Trung Bui]
  year: 2020
  arxiv: "2008.00386"
  collections: [Daily Papers]
  pin_topics: [Hyperparameter Optimization, Black-Box Optimization]
  summary: >-
    Hyperparameter search usually chases accuracy alone, and may pick a model too slow to train in
    production. The authors give Bayesian optimization a single objective that weighs predictive
    quality against training time. On recommendation tasks, the models it selects train much faster
    than those chosen by leading Bayesian methods, and still predict well.
  summary_by: model
  claims: ["6efb558feacc"]

- id: sharpness-aware-pretraining
  title: Sharpness-Aware Pretraining Mitigates Catastrophic Forgetting
  authors: [Ishaan Watts, Catherine Li, Sachin Goyal, Jacob Mitchell Springer, Aditi Raghunathan]
  year: 2026
  arxiv: "2605.02105"
  collections: [Daily Papers]
  summary: >-
    The strongest base model is not always the one that best survives later tuning. This study finds
    that pretraining toward flat minima, through sharpness-aware minimization, high learning rates
    or brief annealing, cuts forgetting by as much as 80% in small models. A short sharpness-aware
    phase on OLMo-2-1B lowers forgetting by 31% after math tuning and 40% after quantization.
  summary_by: model
  claims: ["e56e0ac4254d"]

- id: data-driven-lagrangian-relaxation
  title: Provably Data-driven Lagrangian Relaxation for Mixed Integer Linear Programming
  authors: [Tung Quoc Le, Anh Tuan Nguyen, Viet Anh Nguyen]
  year: 2026
  arxiv: "2605.19052"
  collections: [Daily Papers]
  summary: >-
    Predicting Lagrange multipliers speeds up mixed integer programming, but with little theory
    behind it. This paper treats the task as statistical learning over problem instances, and proves
    upper and lower bounds on the error in terms of sample size and coupling constraints. Averaged
    stochastic gradient ascent attains the optimal rate, and learning a warm start is provably
    easier than predicting multipliers outright.
  summary_by: model
  claims: ["b09b97f0cb6d"]

- id: weight-normalization
  title: 'Weight Normalization: A Simple Reparameterization to Accelerate Training of Deep Neural Networks'
  authors: [Tim Salimans, Diederik P. Kingma]
  year: 2016
  arxiv: "1602.07868"
  collections: [Daily Papers]
  summary: >-
    Weight normalization writes each weight vector as a length times a direction and learns the two
    separately, which makes gradient descent better conditioned. Unlike batch normalization, it does
    not couple the examples of a batch, so it suits recurrent networks and tasks that noise would
    upset. It delivers much of the same acceleration more cheaply in vision, generative models and
    reinforcement learning.
  summary_by: model
  claims: ["666f01ca5365"]

- id: do-agent-optimizers-compound
  title: Do Agent Optimizers Compound? A Continual-Learning Evaluation on Terminal-Bench 2.0
  authors: [Wenxiao Wang, Priyatham Kattakinda, Soheil Feizi]
  year: 2026
  arxiv: "2607.14004"
  collections: [Daily Papers]
  summary: >-
    Gains from optimizing an AI agent are usually measured once, though deployed agents are
    optimized again and again. This study runs three optimizers through two rounds of hard
    Terminal-Bench 2.0 tasks. All help at first, but only RELAI-VCL both transfers to new tasks and
    keeps improving, averaging 76.4% against the baseline's 58.7%. The authors credit its built-in
    checks against regressions.
  summary_by: model
  claims: ["301e8ebe9176"]

- id: bandits-attack-function-optimization
  title: Bandits attack function optimization
  authors: [Philippe Preux, Rémi Munos, Michal Valko]
  year: 2014
  arxiv: "2605.03496"
  collections: [Daily Papers]
  pin_topics: [Black-Box Optimization, Bandits and Online Learning]
  summary: >-
    With few evaluations to spend, an optimizer must choose between surveying the domain and
    refining its best guesses. This paper treats that choice as a continuous bandit problem and
    presents Simultaneous Optimistic Optimization, which deterministically splits the domain into
    ever smaller cells. The method is cheap to run, has guarantees on its answer, and is assessed on
    the CEC 2014 test suite.
  summary_by: model
  claims: ["33d0945d3d70"]

- id: group-dro
  title: 'Distributionally Robust Neural Networks for Group Shifts: On the Importance of Regularization for Worst-Case Generalization'
  authors: [Shiori Sagawa, Pang Wei Koh, Tatsunori B. Hashimoto, Percy Liang]
  year: 2019
  arxiv: "1911.08731"
  collections: [Daily Papers]
  summary: >-
    Large networks can be accurate overall yet fail on rare groups, and minimizing the worst group's
    training loss does not help once every example is fitted. The authors show that group-robust
    training works when paired with heavy weight decay or early stopping. Accuracy on the worst
    group rises by 10 to 40 points on language and vision tasks, and a convergent training algorithm
    is given.
  summary_by: model
  claims: ["9fe19cdd4322"]

- id: feasible-learning
  title: Feasible Learning
  authors: [Juan Ramirez, Ignacio Hounie, Juan Elenter, Jose Gallego-Posada, Meraj Hashemizadeh,
    Alejandro Ribeiro, Simon Lacoste-Julien]
  year: 2025
  arxiv: "2501.14912"
  collections: [Daily Papers]
  summary: >-
    Minimizing average loss can leave some examples badly served. Feasible Learning instead asks
    that every training example's loss stay below a threshold, and solves this with a primal-dual
    method that reweights examples, adding slack when the threshold is too strict. Across
    classification, regression and preference tuning, the worst losses shrink while the average
    barely suffers.
  summary_by: model
  claims: ["7de048b70120"]

- id: config-constrained-global-optimization
  title: Constrained Efficient Global Optimization of Expensive Black-box Functions
  authors: [Wenjie Xu, Yuning Jiang, Bratislav Svetozarevic, Colin N. Jones]
  year: 2022
  arxiv: "2211.00162"
  collections: [Daily Papers]
  summary: >-
    CONFIG optimizes an expensive black-box function under equally expensive black-box constraints,
    modelling all of them with Gaussian processes. Its regret matches the unconstrained bound, its
    constraint violations obey a similar one, and it can report that a problem has no feasible
    point. Experiments, including the tuning of a building controller, show it keeping pace with
    methods that have weaker guarantees.
  summary_by: model
  claims: ["a1661c87ef42"]

- id: rezero-search-retry
  title: 'ReZero: Enhancing LLM search ability by trying one-more-time'
  authors: [Alan Dao, Thinh Le]
  year: 2025
  arxiv: "2504.11001"
  collections: [Daily Papers]
  pin_topics: [Reinforcement Learning for Reasoning]
  summary: >-
    A language model that retrieves documents often gives up when its first query finds nothing
    useful. ReZero uses reinforcement learning to reward the model for searching again after a miss,
    so that it learns to try other wordings. Accuracy climbs from 25% to nearly 47%, suggesting that
    persistence is worth training for in hard information-seeking tasks.
  summary_by: model
  claims: ["f3f50fcdccc7"]

- id: tractable-average-reward-regret
  title: Achieving Tractable Minimax Optimal Regret in Average Reward MDPs
  authors: [Victor Boone, Zihan Zhang]
  year: 2024
  arxiv: "2406.01234"
  collections: [Daily Papers]
  summary: >-
    Algorithms for average-reward Markov decision processes have been either statistically
    suboptimal or too slow to run. This paper gives the first efficient one whose regret is minimax
    optimal, and it need not know the span of the optimal bias beforehand. Its core is a new form of
    extended value iteration, PMEVI, which can also tighten the bounds of older algorithms.
  summary_by: model
  claims: ["32ac4bbfe063"]

- id: constrained-rlhf-overoptimization
  title: Confronting Reward Model Overoptimization with Constrained RLHF
  authors: [Ted Moskovitz, Aaditya K. Singh, DJ Strouse, Tuomas Sandholm, Ruslan Salakhutdinov,
    Anca D. Dragan, Stephen McAleer]
  year: 2023
  arxiv: "2310.04373"
  collections: [Daily Papers]
  summary: >-
    When several reward models are combined to align a language model, each stops tracking human
    judgement past some point, and their correlation shifts where. The authors use constrained
    reinforcement learning to hold every reward within its useful range, with Lagrange multipliers
    serving as learned weights. Evaluation scores improve, and a gradient-free variant locates the
    limits within one training run.
  summary_by: model
  claims: ["275c859c39e0"]

- id: misspecified-kernel-ridge-regression
  title: On the Optimality of Misspecified Kernel Ridge Regression
  authors: [Haobo Zhang, Yicheng Li, Weihao Lu, Qian Lin]
  year: 2023
  arxiv: "2305.07241"
  collections: [Daily Papers]
  summary: >-
    Kernel ridge regression is often applied to targets rougher than its kernel assumes. Earlier
    proofs of optimality needed a bounded target, which rules out the roughest cases and left a
    question open for years. This paper settles it for Sobolev spaces, proving that the method
    attains the minimax rate at every degree of smoothness in the misspecified range.
  summary_by: model
  claims: ["b226d52dd53d"]

- id: model-steering
  title: 'Model Steering: Learning with a Reference Model Improves Generalization Bounds and Scaling Laws'
  authors: [Xiyuan Wei, Ming Lin, Fanjiang Ye, Fengguang Song, Liangliang Cao, My T. Thai,
    Tianbao Yang]
  year: 2025
  arxiv: "2505.06699"
  collections: [Daily Papers]
  summary: >-
    A trained reference model can guide another's training by choosing or weighting its data, but
    why this works has been unclear. The authors ground the practice in distributionally robust
    optimization and derive generalization bounds that explain its data efficiency. The resulting
    method for image-text pretraining, DRRho-CLIP, scales better than ordinary CLIP and beats
    heuristic uses of a reference.
  summary_by: model
  claims: ["4500d93eea71"]

- id: celo
  title: 'Celo: Training Versatile Learned Optimizers on a Compute Diet'
  authors: [Abhinav Moudgil, Boris Knyazev, Guillaume Lajoie, Eugene Belilovsky]
  year: 2025
  arxiv: "2501.12670"
  collections: [Daily Papers]
  summary: >-
    The best learned optimizer so far, VeLO, took thousands of TPU-months to train, which puts
    further research out of reach. Celo isolates the choices of architecture and meta-training that
    let an optimizer carry over to new tasks, and comes with metrics for judging that. After only 24
    GPU-hours of meta-training, it beats tuned leading optimizers on varied unfamiliar tasks.
  summary_by: model
  claims: ["469cb5eca1f1"]

- id: learning-to-optimize-in-swarms
  title: Learning to Optimize in Swarms
  authors: [Yue Cao, Tianlong Chen, Zhangyang Wang, Yang Shen]
  year: 2019
  arxiv: "1911.03787"
  collections: [Daily Papers]
  summary: >-
    Most learned optimizers follow a single point and ignore uncertainty. This paper learns update
    rules for a whole population, using LSTMs with attention over samples and features. Training
    balances cumulative regret against entropy, guided by a posterior over where the optimum lies.
    The result beats rival methods on non-convex test functions and on protein docking.
  summary_by: model
  claims: ["c2e0b477840d"]

- id: hyperparameters-multi-objective-rl
  title: Hyperparameter Optimization for Multi-Objective Reinforcement Learning
  authors: [F. Felten, D. Gareev, E.-G. Talbi, G. Danoy]
  year: 2023
  arxiv: "2310.16487"
  collections: [Daily Papers]
  pin_topics: [Hyperparameter Optimization, Multi-Objective Optimization]
  summary: >-
    Agents that balance several objectives are sensitive to their hyperparameters, yet tuning has
    been studied mainly for a single reward. This paper defines the tuning problem for
    multi-objective reinforcement learning, explains what makes it different, and sets out a
    procedure for solving it. Early results with one algorithm in one standard environment show
    clearly better agents, and open questions are listed.
  summary_by: model
  claims: ["2da285856e58"]

- id: training-neural-networks-at-any-scale
  title: Training Neural Networks at Any Scale
  authors: [Thomas Pethick, Kimon Antonakopoulos, Antonio Silveti-Falls, Leena Chennuru Vankadara,
    Volkan Cevher]
  year: 2025
  arxiv: "2511.11163"
  collections: [Daily Papers]
  pin_topics: [Deep Learning Optimizers]
  summary: >-
    This review surveys today's optimizers for neural networks, asking what keeps them efficient as
    models grow. It derives the leading algorithms from one template, in which the main design
    choice is how to fit the structure of the problem. It then explains how to make their behaviour
    independent of scale, and is written for newcomers from both practice and research.
  summary_by: model
  claims: ["d9d778eac4c1"]

- id: accelerated-infeasibility-detection
  title: Accelerated Infeasibility Detection of Constrained Optimization and Fixed-Point Iterations
  authors: [Jisun Park, Ernest K. Ryu]
  year: 2023
  arxiv: "2303.15876"
  collections: [Daily Papers]
  summary: >-
    Solvers built on first-order methods must notice when a problem has no solution, but nobody had
    established how fast they can. The authors derive rates at which plain and accelerated
    fixed-point iterations expose infeasibility. Acceleration improves the residual's convergence
    from inverse linear to inverse quadratic in the iteration count, and a lower bound shows that
    this rate cannot be beaten.
  summary_by: model
  claims: ["1c505563cc35"]

- id: distributionally-robust-recourse
  title: Distributionally Robust Recourse Action
  authors: [Duy Nguyen, Ngoc Bui, Viet Anh Nguyen]
  year: 2023
  arxiv: "2302.11211"
  collections: [Daily Papers]
  summary: >-
    Advice on how to reverse an automated decision can go stale once the model is retrained. DiRRAc
    finds advice that is likely to hold however a blend of possible shifts alters the model, by
    solving a min-max problem over nearby parameter distributions with projected gradient descent.
    It can also allow for wrong mixture weights, and outdoes earlier methods on synthetic data and
    three real datasets.
  summary_by: model
  claims: ["371a01a22207"]

- id: core-optimizer
  title: 'CoRe Optimizer: An All-in-One Solution for Machine Learning'
  authors: [Marco Eckhoff, Markus Reiher]
  year: 2023
  arxiv: "2307.15663"
  collections: [Daily Papers]
  summary: >-
    Can one optimizer serve most machine learning tasks with little tuning? This study compares the
    continual resilient (CoRe) optimizer with nine others, Adam and RPROP among them, on varied
    tasks, and recommends default settings. CoRe is the best or close to it everywhere, and just one
    of its hyperparameters must change between mini-batch and full-batch training.
  summary_by: model
  claims: ["e4eebd2b71f4"]

- id: self-improving-robust-preference-optimization
  title: Self-Improving Robust Preference Optimization
  authors: [Eugene Choi, Arash Ahmadian, Matthieu Geist, Olivier Pietquin, Mohammad Gheshlaghi Azar]
  year: 2024
  arxiv: "2406.01660"
  collections: [Daily Papers]
  summary: >-
    The policy that PPO or DPO finds depends on the training tasks, and so transfers poorly to
    others. SRPO treats preference learning as a game between a generator and a policy that revises
    its answers, then reduces the game to an ordinary offline loss. On out-of-distribution XSum
    summaries, five rounds of revision give a 90% win rate, 15% ahead of DPO.
  summary_by: model
  claims: ["70a7336dc967"]

- id: multimax
  title: 'MultiMax: Sparse and Multi-Modal Attention Learning'
  authors: [Yuxuan Zhou, Mario Fritz, Margret Keuper]
  year: 2024
  arxiv: "2406.01189"
  collections: [Daily Papers]
  pin_topics: [Training and Scaling]
  summary: >-
    SoftMax leaks probability onto irrelevant entries, while its sparse variants tend to suppress
    all but one peak and often need a special loss. MultiMax is a piecewise differentiable
    replacement that treats small and large inputs differently. It silences the noise yet keeps
    several modes, which improves results in classifying images, modelling language and translating
    text.
  summary_by: model
  claims: ["4bc44eaea54d"]

- id: maximum-likelihood-rl
  title: Maximum Likelihood Reinforcement Learning
  authors: [Fahim Tajwar, Guanning Zeng, Yueer Zhou, Yuda Song, Daman Arora, Yiding Jiang,
    Jeff Schneider, Ruslan Salakhutdinov, Haiwen Feng, Andrea Zanette]
  year: 2026
  arxiv: "2602.02710"
  collections: [Daily Papers]
  pin_topics: [Reinforcement Learning for Reasoning]
  summary: >-
    On tasks marked simply right or wrong, reinforcement learning optimizes only a crude
    approximation of the likelihood of success. MaxRL defines objectives that approach true maximum
    likelihood as more samples are drawn, each with an unbiased gradient estimator. It dominates
    existing methods in every test reported, and is up to twenty times as efficient as GRPO when
    sampling at test time.
  summary_by: model
  claims: ["4ded2e89ba74"]

- id: pylo
  title: 'PyLO: Towards Accessible Learned Optimizers in PyTorch'
  authors: [Paul Janson, Benjamin Therien, Quentin Anthony, Xiaolong Huang, Abhinav Moudgil,
    Eugene Belilovsky]
  year: 2025
  arxiv: "2506.10315"
  collections: [Daily Papers]
  summary: >-
    Learned optimizers have seen little use, partly because they live in JAX research code. PyLO
    packages them for PyTorch behind the usual workflow, with real pretraining jobs in mind. Its
    CUDA implementation raises throughput about fivefold on a vision Transformer, and the authors
    find that adding weight decay and learning rate schedules makes learned optimizers markedly
    better.
  summary_by: model
  claims: ["aa022106cc16"]

- id: sinkhorn-re-basin
  title: Re-basin via implicit Sinkhorn differentiation
  authors: [Fidel A. Guerrero Peña, Heitor Rapela Medeiros, Thomas Dubail, Masih Aminbeidokhti,
    Eric Granger, Marco Pedersoli]
  year: 2022
  arxiv: "2212.12042"
  collections: [Daily Papers]
  summary: >-
    Permuting a network's neurons can move it into the same loss basin as another, but the search
    for that permutation is not differentiable. The authors relax it with a Sinkhorn operator, so
    that it can be trained by gradients toward any objective. This yields a continual learning
    method based on linear mode connectivity that holds its own on standard benchmarks.
  summary_by: model
  claims: ["319cd1e56c79"]

- id: parallel-optimistic-optimization
  title: Black-box optimization of noisy functions with unknown smoothness
  authors: [Jean-Bastien Grill, Michal Valko, Rémi Munos]
  year: 2015
  arxiv: "2605.02462"
  collections: [Daily Papers]
  summary: >-
    Optimizing a noisy black-box function normally requires knowing how smooth it is near its
    optimum. Parallel optimistic optimization (POO) adapts to unknown smoothness, and covers harder
    functions than earlier analyses did. After any finite number of evaluations, its error exceeds
    that of the best algorithms that are told the smoothness by no more than the square root of a
    logarithm.
  summary_by: model
  claims: ["30b814f84273"]

- id: greater-prompt-optimization
  title: 'GReaTer: Gradients over Reasoning Makes Smaller Language Models Strong Prompt Optimizers'
  authors: [Sarkar Snigdha Sarathi Das, Ryo Kamoi, Bo Pang, Yusen Zhang, Caiming Xiong, Rui Zhang]
  year: 2024
  arxiv: "2412.09722"
  collections: [Daily Papers]
  summary: >-
    Automatic prompt tuning tends to depend on written critiques from a large, expensive model.
    GReaTer lets a small open model improve its own prompts, using gradients of the task loss taken
    through its reasoning. It beats earlier prompt optimizers on BBH, GSM8k and FOLIO, its prompts
    often transfer better, and they sometimes lift small models to the level of larger ones.
  summary_by: model
  claims: ["22d018a2bb9f"]

- id: cvar-risk-sensitive-rl
  title: Near-Minimax-Optimal Risk-Sensitive Reinforcement Learning with CVaR
  authors: [Kaiwen Wang, Nathan Kallus, Wen Sun]
  year: 2023
  arxiv: "2302.03201"
  collections: [Daily Papers]
  pin_topics: [Reinforcement Learning Foundations, Bandits and Online Learning]
  summary: >-
    Risk-averse agents care about their worst outcomes, as measured by conditional value at risk.
    The authors establish regret lower bounds for this objective in bandits and tabular decision
    processes, and give efficient algorithms with new exploration bonuses. The bandit algorithm is
    optimal; the value iteration method is optimal under a continuity assumption and nearly so
    without it.
  summary_by: model
  claims: ["8c6323fef1f9"]

- id: re-depth-anything
  title: 'Re-Depth Anything: Test-Time Depth Refinement via Self-Supervised Re-lighting'
  authors: [Ananta R. Bhattarai, Helge Rhodin]
  year: 2025
  arxiv: "2512.17908"
  collections: [Daily Papers]
  summary: >-
    Depth models such as Depth Anything V2 falter on photographs unlike their training data.
    Re-Depth Anything refines a prediction at test time by relighting the predicted shape and
    letting a 2D diffusion model judge the shading, with no labels. Updating only the embeddings and
    the decoder prevents collapse, and depth becomes clearly more accurate and realistic on several
    benchmarks.
  summary_by: model
  claims: ["c43760e13949"]

- id: optibench-resocratic
  title: 'OptiBench Meets ReSocratic: Measure and Improve LLMs for Optimization Modeling'
  authors: [Zhicheng Yang, Yiwei Wang, Yinya Huang, Zhijiang Guo, Wei Shi, Xiongwei Han, Liang Feng,
    Linqi Song, Xiaodan Liang, Jing Tang]
  year: 2024
  arxiv: "2407.09887"
  collections: [Daily Papers]
  summary: >-
    Tests of whether language models can solve optimization problems have mostly stopped at linear
    programs. OptiBench adds nonlinear problems and tables, and requires exact answers from a
    solver. Its companion, ReSocratic, makes training data backwards, writing the formulation first
    and the question afterwards. Fine-tuning on 29,000 such examples makes open models much better
    at the task.
  summary_by: model
  claims: ["e0e99cbae291"]

- id: halfspace-cryptographic-hardness
  title: Near-Optimal Cryptographic Hardness of Agnostically Learning Halfspaces and ReLU Regression under Gaussian Marginals
  authors: [Ilias Diakonikolas, Daniel M. Kane, Lisheng Ren]
  year: 2023
  arxiv: "2302.06512"
  collections: [Daily Papers]
  summary: >-
    How hard is it to match the best halfspace when inputs are Gaussian and labels are arbitrary?
    Assuming that Learning with Errors takes sub-exponential time to solve, the authors prove a
    nearly tight lower bound on the computation needed. Earlier bounds were weaker or held only for
    certain kinds of algorithm. The same argument also covers ReLU regression.
  summary_by: model
  claims: ["1a5d945362a5"]

- id: sft-loss-adversarial-regularizer
  title: 'Provably Mitigating Overoptimization in RLHF: Your SFT Loss is Implicitly an Adversarial Regularizer'
  authors: [Zhihan Liu, Miao Lu, Shenao Zhang, Boyi Liu, Hongyi Guo, Yingxiang Yang, Jose Blanchet,
    Zhaoran Wang]
  year: 2024
  arxiv: "2405.16436"
  collections: [Daily Papers]
  summary: >-
    A flawed reward model can steer a language model toward answers that nobody wants. The authors
    guard against this by optimizing for an adversarially chosen reward, with proven sample
    efficiency, and show that doing so amounts to adding a supervised fine-tuning term to the DPO
    loss. The resulting method, Regularized Preference Optimization, aligns models better than DPO
    in experiments.
  summary_by: model
  claims: ["e0d23c891abb"]

- id: riemannian-lyapunov-optimizer
  title: 'Riemannian Lyapunov Optimizer: A Unified Framework for Optimization'
  authors: [Yixuan Wang, Omkar Sudhir Patil, Warren E. Dixon]
  year: 2026
  arxiv: "2601.22284"
  collections: [Daily Papers]
  pin_topics: [Deep Learning Optimizers]
  summary: >-
    New optimizers are mostly found by tweaking old ones. This paper derives them from control
    theory instead, viewing training as a controlled system on a Riemannian manifold whose
    convergence a Lyapunov function certifies. The construction reproduces classic algorithms and
    generates new ones, which pass geometric checks of the theory and reach leading results on large
    benchmarks.
  summary_by: model
  claims: ["ae20fe090da9"]

- id: inverse-conformal-risk-control
  title: Calibrating Decision Robustness via Inverse Conformal Risk Control
  authors: [Wenbin Zhou, Shixiang Zhu]
  year: 2025
  arxiv: "2510.07750"
  collections: [Daily Papers]
  summary: >-
    Robust optimization needs a robustness level, and a guessed one is either unsafe or wasteful.
    The authors estimate the whole frontier between miscoverage and regret, with guarantees that
    hold for finite samples from any distribution. Decision-makers can then pick the level that
    suits their appetite for risk. The method is simple, fits many classical problems and is tighter
    than its rivals.
  summary_by: model
  claims: ["d4586ee93ad0"]

- id: optimistic-amsgrad
  title: An Optimistic Acceleration of AMSGrad for Nonconvex Optimization
  authors: [Jun-Kun Wang, Xiaoyun Li, Belhal Karimi, Ping Li]
  year: 2019
  arxiv: "1903.01435"
  collections: [Daily Papers]
  summary: >-
    Successive mini-batch gradients are often predictable, a fact that adaptive optimizers ignore.
    This paper adds a guess of the next gradient to AMSGrad, borrowing from optimistic online
    learning. The authors prove a tighter regret bound in the convex case and a finite-time
    convergence bound in the nonconvex one, and observe faster training of several deep models.
  summary_by: model
  claims: ["9b8288360fb1"]

- id: repo-replay-policy-optimization
  title: 'RePO: Replay-Enhanced Policy Optimization'
  authors: [Siheng Li, Zhanhui Zhou, Wai Lam, Chao Yang, Chaochao Lu]
  year: 2025
  arxiv: "2506.09340"
  collections: [Daily Papers]
  summary: >-
    GRPO samples many fresh answers to every prompt and then discards them, which wastes
    computation. RePO keeps past answers in a replay buffer and mixes them into later updates. Over
    seven mathematics benchmarks, it adds 18.4 points to GRPO's average on one small Qwen model and
    4.1 on another, where 15% more compute buys 48% more useful steps.
  summary_by: model
  claims: ["9877c11b5e5e"]

- id: maximum-optimality-margin
  title: 'Maximum Optimality Margin: A Unified Approach for Contextual Linear Programming and Inverse Linear Programming'
  authors: [Chunlin Sun, Shang Liu, Xiaocheng Li]
  year: 2023
  arxiv: "2301.11260"
  collections: [Daily Papers]
  summary: >-
    When predictions feed a linear program, existing training losses are intractable, statistically
    weak or dependent on strong assumptions. The authors build a max-margin loss from the program's
    own optimality conditions, which is cheap to minimize and has sound guarantees. Since it needs
    only observed solutions, not costs, it also solves inverse linear programming, and is analysed
    both offline and online.
  summary_by: model
  claims: ["c3da7542d47a"]

- id: order-robust-optimisation
  title: Derivative-Free & Order-Robust Optimisation
  authors: [Victor Gabillon, Rasul Tutunov, Michal Valko, Haitham Bou Ammar]
  year: 2019
  arxiv: "1910.04034"
  collections: [Daily Papers]
  pin_topics: [Black-Box Optimization, Bandits and Online Learning]
  summary: >-
    Derivative-free optimisers usually assume that the function stays the same while they probe it.
    This paper casts optimisation under a changing objective as online learning with simple regret,
    and presents an algorithm named Vroom. Its regret vanishes in non-stationary settings and keeps
    good rates in stochastic ones, giving the first such guarantees against an adversary.
  summary_by: model
  claims: ["66b88eb6c16b"]

- id: bnpo
  title: 'BNPO: Beta Normalization Policy Optimization'
  authors: [Changyi Xiao, Mengdi Zhang, Yixin Cao]
  year: 2025
  arxiv: "2506.02864"
  collections: [Daily Papers]
  summary: >-
    Reasoning models trained on right-or-wrong rewards use either no reward normalization or a fixed
    one, although the policy keeps changing. BNPO normalizes rewards with a Beta distribution that
    follows the policy, which provably lowers gradient variance and has REINFORCE and GRPO as
    special cases. A decomposition extends it to richer rewards, and it leads comparable methods on
    reasoning tasks.
  summary_by: model
  claims: ["e26e60cabad5"]

- id: amortized-optimization-tutorial
  title: Tutorial on amortized optimization
  authors: [Brandon Amos]
  year: 2022
  arxiv: "2202.00665"
  collections: [Daily Papers]
  summary: >-
    When much the same optimization problem must be solved again and again, a model can learn to
    predict its solution, often orders of magnitude faster than a solver. This tutorial lays out the
    foundations of that idea, known as amortized optimization. It then tours uses from variational
    inference and meta-learning to control, optimal transport and equilibrium networks, with code.
  summary_by: model
  claims: ["823be26d52c6"]

- id: dual-prompt-collaboration
  title: 'DPC: Dual-Prompt Collaboration for Tuning Vision-Language Models'
  authors: [Haoyang Li, Liang Wang, Chao Wang, Jing Jiang, Yan Peng, Guodong Long]
  year: 2025
  arxiv: "2503.13443"
  collections: [Daily Papers]
  pin_topics: [Prompt and Agent Optimization]
  summary: >-
    Tuning CLIP's prompt on known classes makes it worse on new ones, because one prompt is pulled
    two ways. Dual-Prompt Collaboration clones the prompt so that each goal has its own, weights the
    two separately, and trains the clone on hard negatives. On several backbones, accuracy on known
    classes rises without outside knowledge and without hurting new classes.
  summary_by: model
  claims: ["610856d71d6e"]

- id: preference-optimization-combinatorial
  title: Preference Optimization for Combinatorial Optimization Problems
  authors: [Mingjun Pan, Guanquan Lin, You-Wei Luo, Bin Zhu, Zhien Dai, Lijun Sun, Chun Yuan]
  year: 2025
  arxiv: "2505.08735"
  collections: [Daily Papers]
  pin_topics: [Mathematical Programming, Preference Optimization]
  summary: >-
    Reinforcement learning for routing and scheduling stalls as reward differences shrink and the
    search space grows. This paper trains on which of two sampled solutions is better, rather than
    on their scores, and uses local search during fine-tuning to supply better pairs. It converges
    faster and finds better solutions on travelling salesman, vehicle routing and flow shop
    problems.
  summary_by: model
  claims: ["2713ebb8cd27"]

- id: reload-constrained-rl
  title: 'ReLOAD: Reinforcement Learning with Optimistic Ascent-Descent for Last-Iterate Convergence in Constrained MDPs'
  authors: [Ted Moskovitz, Brendan O'Donoghue, Vivek Veeriah, Sebastian Flennerhag, Satinder Singh,
    Tom Zahavy]
  year: 2023
  arxiv: "2302.01275"
  collections: [Daily Papers]
  summary: >-
    Constrained reinforcement learning often converges only on average, while the actual policy
    swings between earning reward and obeying its constraints. ReLOAD uses optimistic ascent-descent
    updates, which guarantee that the latest policy itself converges. The authors confirm this on
    discrete problems and continuous control, and assemble a benchmark of hard constrained tasks
    along the way.
  summary_by: model
  claims: ["c9ac89d3249c"]

- id: recap-reasoning-forgetting
  title: 'Beyond Reasoning Gains: Mitigating General Capabilities Forgetting in Large Reasoning Models'
  authors: [Hoang Phan, Xianjun Yang, Kevin Yao, Jingyu Zhang, Shengjie Bi, Xiaocheng Tang,
    Madian Khabsa, Lijuan Liu, Deren Lei]
  year: 2025
  arxiv: "2510.21978"
  collections: [Daily Papers]
  summary: >-
    Training a model to reason with verifiable rewards can erode basic skills such as perception and
    faithfulness. RECAP replays general data and reweights the objectives as it goes, turning from
    those that have levelled off to those that lag or fluctuate. It needs no extra model, and on
    Qwen2.5-VL it keeps the general abilities while also improving reasoning.
  summary_by: model
  claims: ["dbe5fc03d15e"]

- id: adam-critical-momenta
  title: Promoting Exploration in Memory-Augmented Adam using Critical Momenta
  authors: [Pranshu Malviya, Gonçalo Mordido, Aristide Baratin, Reza Babanezhad Harikandeh,
    Jerry Huang, Simon Lacoste-Julien, Razvan Pascanu, Sarath Chandar]
  year: 2023
  arxiv: "2307.09638"
  collections: [Daily Papers]
  summary: >-
    Adam converges quickly but tends to settle in sharp minima, which generalize poorly. The authors
    give it a memory of selected past momentum terms, so that it overshoots narrow basins and comes
    to rest in wide ones. The change improves several members of the Adam family on standard
    benchmarks for classifying images and modelling language.
  summary_by: model
  claims: ["36cd95a3c544"]

- id: hypergradient-descent
  title: Online Learning Rate Adaptation with Hypergradient Descent
  authors: [Atilim Gunes Baydin, Robert Cornish, David Martinez Rubio, Mark Schmidt, Frank Wood]
  year: 2017
  arxiv: "1703.04782"
  collections: [Daily Papers]
  summary: >-
    Picking a learning rate by hand is tedious. Hypergradient descent adjusts the rate during
    training, by taking gradient steps on the rate itself. This costs one stored gradient and very
    little arithmetic, and needs only ordinary automatic differentiation. Added to SGD, Nesterov
    momentum and Adam, it makes results depend far less on the starting value.
  summary_by: model
  claims: ["1cb4bc899812"]

- id: lipsdp-beyond-slope-restricted
  title: Novel Quadratic Constraints for Extending LipSDP beyond Slope-Restricted Activations
  year: 2024
  arxiv: "2401.14033"
  collections: [Daily Papers]
  summary: >-
    LipSDP gives tight Lipschitz bounds for neural networks, but only if their activations have
    restricted slopes. The authors derive quadratic constraints that extend it to GroupSort, MaxMin
    and Householder activations, using facts such as their preservation of sums. The analysis covers
    feedforward, residual and implicit models in two norms, and its bounds are tighter than earlier
    ones in experiments.
  summary_by: model
  claims: ["eb1ba5b4ab35"]

- id: neural-structural-optimization
  title: Neural reparameterization improves structural optimization
  authors: [Stephan Hoyer, Jascha Sohl-Dickstein, Sam Greydanus]
  year: 2019
  arxiv: "1909.04240"
  collections: [Daily Papers]
  summary: >-
    The design that structural optimization finds for a truss or a wing depends on how the shape is
    represented. This paper lets a neural network generate the material densities and optimizes its
    weights instead of the grid, so that the network's bias shapes the search. Across 116 tasks, it
    wins half again as often as the strongest baseline.
  summary_by: model
  claims: ["1680c05d86e2"]

- id: induced-metric-optimiser
  title: 'The Optimiser Hidden in Plain Sight: Training with the Loss Landscape''s Induced Metric'
  authors: [Thomas R. Harvey]
  year: 2025
  arxiv: "2509.03594"
  collections: [Daily Papers]
  summary: >-
    A plot of a loss landscape shows a surface with a geometry of its own. The author turns that
    surface's Riemannian metric into a family of optimisers, which slow down in sharply curved
    regions, like a smooth gradient clip. At about Adam's cost, they excel on low-dimensional
    problems and edge slightly ahead of leading optimisers on neural networks.
  summary_by: model
  claims: ["64bb2902fd84"]

- id: kometo-multi-fidelity
  title: Adaptive multi-fidelity optimization with fast learning rates
  authors: [Côme Fiegel, Victor Gabillon, Michal Valko]
  year: 2020
  arxiv: "2604.16239"
  collections: [Daily Papers]
  summary: >-
    With a fixed budget, an optimizer must choose between cheap, biased evaluations and costly,
    accurate ones. The authors prove lower bounds on simple regret for this multi-fidelity problem,
    and present Kometo, which meets them up to logarithmic factors. It needs to know neither the
    function's smoothness nor how bias falls with cost, and beats earlier methods in experiments.
  summary_by: model
  claims: ["668eddd6e488"]

- id: single-neuron-via-sharpness
  title: Robustly Learning a Single Neuron via Sharpness
  authors: [Puqian Wang, Nikos Zarifis, Ilias Diakonikolas, Jelena Diakonikolas]
  year: 2023
  arxiv: "2306.07892"
  collections: [Daily Papers]
  summary: >-
    Even one neuron is hard to fit when an adversary may corrupt the labels. This paper gives an
    efficient learner whose squared error is at most a constant times the best possible, for ReLU
    and many other activations. It asks far less of the input distribution than earlier work, thanks
    to a link with the error bounds known as sharpness.
  summary_by: model
  claims: ["d3a1fe0d327f"]

- id: online-to-non-convex-conversion
  title: Optimal Stochastic Non-smooth Non-convex Optimization through Online-to-Non-convex Conversion
  authors: [Ashok Cutkosky, Harsh Mehta, Francesco Orabona]
  year: 2023
  arxiv: "2302.03775"
  collections: [Daily Papers]
  pin_topics: [Learning and Convergence Theory, Bandits and Online Learning]
  summary: >-
    Finding stationary points of objectives that are neither smooth nor convex can be reduced to
    online learning. With this reduction, ordinary regret bounds yield algorithms that need fewer
    stochastic gradients than any before, at a rate proved optimal. Optimistic online learners give
    a new rate for deterministic, second-order smooth problems, and the best known results for
    smooth objectives follow too.
  summary_by: model
  claims: ["2ca6da471b9e"]

- id: rere-recommendation
  title: Reinforced Preference Optimization for Recommendation
  authors: [Junfei Tan, Yuxin Chen, An Zhang, Junguang Jiang, Bin Liu, Ziru Xu, Han Zhu, Jian Xu,
    Bo Zheng, Xiang Wang]
  year: 2025
  arxiv: "2510.12211"
  collections: [Daily Papers]
  pin_topics: [Reinforcement Learning for Reasoning, Preference Optimization]
  summary: >-
    Recommenders built on language models lack good negative examples, and naive reinforcement
    learning gives them invalid items and mostly zero rewards. ReRe samples varied, valid candidates
    with constrained beam search and adds a ranking reward to the accuracy reward. It ranks better
    than classical and language-model recommenders on three datasets, and its gains hold across
    model families and sizes.
  summary_by: model
  claims: ["1dda92877f35"]

- id: low-switching-policy-gradient
  title: Low-Switching Policy Gradient with Exploration via Online Sensitivity Sampling
  authors: [Yunfan Li, Yiran Wang, Yu Cheng, Lin Yang]
  year: 2023
  arxiv: "2306.09554"
  collections: [Daily Papers]
  summary: >-
    Proofs that policy optimization is sample-efficient have been confined to tabular and linear
    problems. LPO brings such guarantees to general function approximation, borrowing eluder
    dimension and sensitivity sampling from value-based methods so that it seldom switches policy.
    The dependence on inverse accuracy falls from the eighth power to the third, and trials with
    deep networks support the design.
  summary_by: model
  claims: ["ecbbc8d33a30"]

- id: adabound
  title: Adaptive Gradient Methods with Dynamic Bound of Learning Rate
  authors: [Liangchen Luo, Yuanhao Xiong, Yan Liu, Xu Sun]
  year: 2019
  arxiv: "1902.09843"
  collections: [Daily Papers]
  summary: >-
    Adam trains quickly but can generalize worse than SGD, which the authors trace to extremely
    large and small learning rates. AdaBound and AMSBound clip those rates between bounds that
    tighten over time, so that the optimizer gradually turns into SGD. Both provably converge, and
    in experiments they keep Adam's fast start while closing the gap, most of all on deep networks.
  summary_by: model
  claims: ["5ce8e7810619"]

- id: convex-theory-learning-rate-schedules
  title: The Surprising Agreement Between Convex Optimization Theory and Learning-Rate Scheduling for Large Model Training
  authors: [Fabian Schaipp, Alexander Hägele, Adrien Taylor, Umut Simsekli, Francis Bach]
  year: 2025
  arxiv: "2501.18965"
  collections: [Daily Papers]
  summary: >-
    Large models respond to learning rate schedules much as a bound from non-smooth convex
    optimization predicts. The authors derive that bound for a constant rate followed by a linear
    cooldown, where the cooldown removes a logarithmic factor. Using the theory to extend runs and
    to carry the best rate between schedules improves Llama-style models of 124 and 210 million
    parameters.
  summary_by: model
  claims: ["4ac07c3ea113"]

- id: pareto-manifold-learning
  title: 'Pareto Manifold Learning: Tackling multiple tasks via ensembles of single-task models'
  authors: [Nikolaos Dimitriadis, Pascal Frossard, François Fleuret]
  year: 2022
  arxiv: "2210.09759"
  collections: [Daily Papers]
  summary: >-
    Tasks that share a model compete, so there is a whole front of best compromises rather than one
    solution. Pareto Manifold Learning represents this front as linear blends of several models'
    weights, trained together in one run. Users can then choose the trade-off at inference time. It
    beats single-solution methods on image, tabular and scene benchmarks, and learns better fronts
    than its rivals.
  summary_by: model
  claims: ["db5d2566219b"]

- id: align-pro
  title: 'Align-Pro: A Principled Approach to Prompt Optimization for LLM Alignment'
  authors: [Prashant Trivedi, Souradip Chakraborty, Avinash Reddy, Vaneet Aggarwal,
    Amrit Singh Bedi, George K. Atia]
  year: 2025
  arxiv: "2501.03486"
  collections: [Daily Papers]
  summary: >-
    A frozen or closed model cannot be aligned by fine-tuning, but its prompts can still be
    rewritten. Align-Pro poses this as a formal optimization problem and bounds how far it falls
    short of the optimum, in terms of the prompter and the target model. Experiments on several
    datasets confirm that optimized prompts can align a model whose weights stay untouched.
  summary_by: model
  claims: ["f3893725fba8"]

- id: dr-submodular-upper-linearizability
  title: Upper-Linearizability of Online Non-Monotone DR-Submodular Maximization over Down-Closed Convex Sets
  authors: [Yiyang Lu, Haresh Jadav, Mohammad Pedramfar, Ranveer Singh, Vaneet Aggarwal]
  year: 2026
  arxiv: "2602.20578"
  collections: [Daily Papers]
  summary: >-
    Projection-free methods for online maximization of non-monotone DR-submodular functions have had
    weak regret bounds. This paper shows that, over down-closed convex sets, an exponential change
    of variables reduces the problem to online linear optimization at a ratio of 1/e. That gives
    square-root regret from one gradient per round, adaptive and dynamic guarantees, and better
    rates under three kinds of limited feedback.
  summary_by: model
  claims: ["2ae8b5c43688"]

- id: herl-hindsight-exploration
  title: 'Experience is the Best Teacher: Motivating Effective Exploration in Reinforcement Learning for LLMs'
  authors: [Wenjian Zhang, Kongcheng Zhang, Jiaxin Qi, Baisheng Lai, Jianqiang Huang]
  year: 2026
  arxiv: "2603.20046"
  collections: [Daily Papers]
  pin_topics: [Reinforcement Learning for Reasoning]
  summary: >-
    Language models trained against rubrics rarely explore beyond what they already do. HeRL shows
    the model its failed attempts together with the criteria they missed, as guidance for the next
    try, and gives a bonus to answers with room to improve. It outscores baselines on a range of
    benchmarks, and the same hindsight lets the model improve itself at test time.
  summary_by: model
  claims: ["f88cae645a2b"]

- id: hypernetwork-hyperparameter-optimization
  title: Stochastic Hyperparameter Optimization through Hypernetworks
  authors: [Jonathan Lorraine, David Duvenaud]
  year: 2018
  arxiv: "1802.09419"
  collections: [Daily Papers]
  summary: >-
    Tuning hyperparameters normally means training a model afresh for every setting. The authors
    instead train a hypernetwork that maps a setting to nearly optimal weights, so that both can be
    optimized together by stochastic gradients. With a large enough hypernetwork the procedure
    reaches a local optimum, and in comparisons with standard methods it handles thousands of
    hyperparameters.
  summary_by: model
  claims: ["12fbd798fdad"]

- id: near-optimal-constrained-learning
  title: Near-Optimal Solutions of Constrained Learning Problems
  authors: [J. Elenter, L. F. Chamon, A. Ribeiro]
  year: 2024
  arxiv: "2403.11844"
  collections: [Daily Papers]
  summary: >-
    Dual ascent can impose fairness or safety requirements on a model, but theory does not promise
    that its last iterate obeys them. The authors bound the violation by viewing the non-convex
    problem as a parametrized version of a convex one over functions. The richer the model, the
    smaller the violation, which explains the method's practical success; fair learning tasks
    illustrate this.
  summary_by: model
  claims: ["96a3cf54d047"]

- id: machine-learning-multiverse
  title: Modeling the Machine Learning Multiverse
  authors: [Samuel J. Bell, Onno P. Kampman, Jesse Dodge, Neil D. Lawrence]
  year: 2022
  arxiv: "2206.05985"
  collections: [Daily Papers]
  pin_topics: [Hyperparameter Optimization, Black-Box Optimization]
  summary: >-
    A finding in machine learning may hold only for the settings that its authors happened to try.
    This paper adapts psychology's multiverse analysis, exploring the space of experimental choices
    with a Gaussian process and Bayesian experimental design. Two case studies apply it to disputes
    over whether adaptive optimizers are better and how learning rate affects large-batch
    generalization.
  summary_by: model
  claims: ["48a5e5316fc0"]

- id: metatextgrad
  title: 'metaTextGrad: Automatically optimizing language model optimizers'
  authors: [Guowei Xu, Mert Yuksekgonul, Carlos Guestrin, James Zou]
  year: 2025
  arxiv: "2505.18524"
  collections: [Daily Papers]
  summary: >-
    Optimizers such as DSPy and TextGrad use language models to improve AI systems, yet are
    themselves handmade and generic. metaTextGrad tailors these optimizers to a given task, with one
    component that rewrites their prompts and another that searches over their structure. Together
    the two raise average scores on several benchmarks by as much as 6% over the strongest baseline.
  summary_by: model
  claims: ["7996b7b76304"]

- id: velo
  title: 'VeLO: Training Versatile Learned Optimizers by Scaling Up'
  authors: [Luke Metz, James Harrison, C. Daniel Freeman, Amil Merchant, Lucas Beyer,
    James Bradbury, Naman Agrawal, Ben Poole, Igor Mordatch, Adam Roberts, Jascha Sohl-Dickstein]
  year: 2022
  arxiv: "2211.09760"
  collections: [Daily Papers]
  summary: >-
    Scale let deep learning replace handmade features, and this paper tries the same on optimizers.
    VeLO is a small network that turns gradients into updates, meta-trained on a broad range of
    tasks for about 4,000 TPU-months. It performs strongly with no tuning and adapts to each problem
    in surprising ways. The optimizer, its training code and a benchmark suite are public.
  summary_by: model
  claims: ["522b55589db9"]

- id: oblr-po
  title: 'OBLR-PO: A Theoretical Framework for Stable Reinforcement Learning'
  authors: [Zixun Huang, Jiayi Sheng, Zeyu Zheng]
  year: 2025
  arxiv: "2511.23310"
  collections: [Daily Papers]
  pin_topics: [Reinforcement Learning for Reasoning]
  summary: >-
    Reinforcement learning for language models is guided mostly by rules of thumb. The authors work
    out the bias, variance and convergence of common policy-gradient estimators, and derive a
    learning rate set by the gradient's signal-to-noise ratio and a baseline of least variance.
    Their algorithm, OBLR-PO, adapts both at once and steadily beats existing methods on two sizes
    of Qwen3.
  summary_by: model
  claims: ["7b27bc8e8dce"]

- id: bayesian-optimization-tutorial
  title: A Tutorial on Bayesian Optimization
  authors: [Peter I. Frazier]
  year: 2018
  arxiv: "1807.02811"
  collections: [Daily Papers]
  summary: >-
    This tutorial explains Bayesian optimization, the method of choice for slow, noisy functions of
    fewer than about twenty variables. It covers Gaussian process models and three ways to choose
    the next sample, then parallel evaluation, multiple fidelities, constraints, derivatives and
    software. It also extends expected improvement to noisy observations, on grounds of decision
    theory rather than by improvised fixes.
  summary_by: model
  claims: ["7c1b3447fc07"]

- id: aro-rotated-optimization
  title: 'ARO: A New Lens On Matrix Optimization For Large Models'
  authors: [Wenbo Gong, Javier Zazo, Qijun Luo, Puqian Wang, James Hensman, Chao Ma]
  year: 2026
  arxiv: "2602.09006"
  collections: [Daily Papers]
  pin_topics: [Deep Learning Optimizers]
  summary: >-
    Recent matrix optimizers for language models nearly all orthogonalize or whiten the gradient.
    ARO instead rotates the coordinates, by a rule that depends on the chosen norm, and takes
    steepest descent steps there. In controlled pretraining runs with up to 8 billion active
    parameters, it is about 1.3 times as efficient as AdamW and at least 1.1 times as efficient as
    orthogonalizing methods.
  summary_by: model
  claims: ["9175b1be7f7b"]

- id: rolling-ball-optimizer
  title: 'Rolling Ball Optimizer: Learning by ironing out loss landscape wrinkles'
  authors: [Mohammed D. Belgoumri, Mohamed Reda Bouadjenek, Hakim Hacid, Imran Razzak, Sunil Aryal]
  year: 2025
  arxiv: "2505.19527"
  collections: [Daily Papers]
  summary: >-
    Noisy data wrinkles the loss landscape, and gradient methods react to every wrinkle. The Rolling
    Ball Optimizer simulates a solid ball rolling over the surface, so that its radius decides how
    much fine detail is ignored. The authors prove that this smooths the loss, and report
    encouraging speed and accuracy on MNIST and CIFAR, compared with SGD and two optimizers that
    seek flat minima.
  summary_by: model
  claims: ["5d264db2133c"]

- id: hyperband
  title: 'Hyperband: A Novel Bandit-Based Approach to Hyperparameter Optimization'
  authors: [Lisha Li, Kevin Jamieson, Giulia DeSalvo, Afshin Rostamizadeh, Ameet Talwalkar]
  year: 2016
  arxiv: "1603.06560"
  collections: [Daily Papers]
  pin_topics: [Hyperparameter Optimization, Bandits and Online Learning]
  summary: >-
    Hyperband tunes hyperparameters by drawing configurations at random, stopping the poor ones
    early and giving their budget to the rest. The authors frame this as a bandit problem with
    infinitely many arms and prove guarantees for it. On deep learning and kernel tasks, it can find
    good settings more than ten times faster than popular Bayesian optimization methods.
  summary_by: model
  claims: ["453ec073668f"]

- id: relift
  title: 'Learning What Reinforcement Learning Can''t: Interleaved Online Fine-Tuning for Hardest Questions'
  authors: [Lu Ma, Hao Liang, Meiyi Qiang, Lexiang Tang, Xiaochen Ma, Zhen Hao Wong, Junbo Niu,
    Chengyu Shen, Runming He, Bin Cui, Wentao Zhang]
  year: 2025
  arxiv: "2506.07527"
  collections: [Daily Papers]
  pin_topics: [Reinforcement Learning for Reasoning]
  summary: >-
    Reinforcement learning sharpens what a language model can already do, whereas supervised
    examples teach it what it cannot. ReLIFT alternates the two, collecting worked solutions only
    for the questions that the model finds hardest. It gains more than 5.2 points on average over
    six benchmarks, and beats either method alone with just 13% of the demonstrations.
  summary_by: model
  claims: ["4a021f53fd7c"]

- id: rezero-mcts-reanalyze
  title: 'ReZero: Boosting MCTS-based Algorithms by Backward-view and Entire-buffer Reanalyze'
  authors: [Chunyu Xuan, Yazhe Niu, Yuan Pu, Shuai Hu, Yu Liu, Jing Yang]
  year: 2024
  arxiv: "2404.16364"
  collections: [Daily Papers]
  summary: >-
    MuZero and its relatives save samples by searching old data again, which costs a great deal of
    time. ReZero reanalyzes trajectories backwards, reusing a child's value to skip its subtree, and
    refreshes the whole buffer occasionally rather than every mini-batch. Training becomes much
    faster on Atari, continuous control and board games, and sample efficiency stays high.
  summary_by: model
  claims: ["10ff187cae0d"]

- id: learning-rate-schedule-refinement
  title: When, Why and How Much? Adaptive Learning Rate Scheduling by Refinement
  authors: [Aaron Defazio, Ashok Cutkosky, Harsh Mehta, Konstantin Mishchenko]
  year: 2023
  arxiv: "2310.07831"
  collections: [Daily Papers]
  summary: >-
    Theory has long recommended learning rate schedules that nobody uses. By analysing the final
    iterate instead of the average, the authors find that linear decay is best in the worst case,
    and that refining it with observed gradient norms produces warm-up and late annealing. In broad
    tests, linear decay equals or beats cosine and other defaults, and refinement does better still.
  summary_by: model
  claims: ["cca45c7b2a6f"]

- id: c-morl
  title: 'C-MORL: Multi-Objective Reinforcement Learning through Efficient Discovery of Pareto Front'
  authors: [Ruohong Liu, Yuxin Pan, Linjie Xu, Lei Song, Pengcheng You, Yize Chen, Jiang Bian]
  year: 2024
  arxiv: "2410.02236"
  collections: [Daily Papers]
  summary: >-
    Multi-objective agents that train on sampled preferences cover the Pareto front slowly and scale
    badly. C-MORL first trains several policies in parallel, then fills the gaps between them by
    improving one objective while holding the others above a floor. It finds better and denser
    fronts than recent methods in discrete and continuous control, with as many as nine objectives.
  summary_by: model
  claims: ["1b5467d088e5"]

- id: solver-informed-rl
  title: 'Solver-Informed RL: Grounding Large Language Models for Authentic Optimization Modeling'
  authors: [Yitian Chen, Jingfan Xia, Siyu Shao, Dongdong Ge, Yinyu Ye]
  year: 2025
  arxiv: "2505.11792"
  collections: [Daily Papers]
  summary: >-
    Asked to turn a description into an optimization model, language models often write something
    wrong or unusable. Solver-Informed Reinforcement Learning uses a real solver as the source of
    reward, checking that the code runs, the model is feasible and the answer is good. The same
    checks help to synthesize training data, and the trained models lead by a wide margin on public
    benchmarks.
  summary_by: model
  claims: ["f0eb49bf77d8"]

- id: adversarial-linear-mdp-regret
  title: Refined Regret for Adversarial MDPs with Linear Function Approximation
  authors: [Yan Dai, Haipeng Luo, Chen-Yu Wei, Julian Zimmert]
  year: 2023
  arxiv: "2301.12942"
  collections: [Daily Papers]
  summary: >-
    In decision processes with adversarial losses and linear action values, the best known regret
    grew as the two-thirds power of the number of episodes. The authors give two algorithms that
    reach the square root with a simulator, one through a log-barrier regularizer and one through
    smaller loss estimates. Without a simulator, they lower the exponent for linear MDPs from 14/15
    to 8/9.
  summary_by: model
  claims: ["86f55e490302"]

- id: optimer
  title: 'OptiMer: Optimal Distribution Vector Merging Is Better than Data Mixing for Continual Pre-Training'
  authors: [Haiyue Song, Masao Utiyama]
  year: 2026
  arxiv: "2603.28858"
  collections: [Daily Papers]
  summary: >-
    The data mixture for continual pretraining must be chosen in advance, and a bad guess wastes
    weeks. OptiMer trains one model per dataset and afterwards searches, by Bayesian optimization,
    for the best blend of their weight changes. On Gemma 3 27B it beats data mixing and model
    averaging with a search 15 to 35 times cheaper, and can be retargeted without more training.
  summary_by: model
  claims: ["2dfffbe8a1b4"]

- id: prescriptive-relu-networks
  title: Learning Prescriptive ReLU Networks
  authors: [Wei Sun, Asterios Tsiourvas]
  year: 2023
  arxiv: "2306.00651"
  collections: [Daily Papers]
  pin_topics: [Mathematical Programming]
  summary: >-
    Choosing treatments from observational data calls for policies that are both good and
    understandable. The prescriptive ReLU network divides its inputs into polyhedral regions with
    one treatment each, and can be rewritten exactly as a decision tree. It accepts constraints with
    small changes, prescribes more accurately than competing methods, and yields readable trees on a
    real dataset.
  summary_by: model
  claims: ["b443df3e536a"]

- id: robust-multi-objective-decoding
  title: Robust Multi-Objective Controlled Decoding of Large Language Models
  authors: [Seongho Son, William Bankes, Sangwoong Yoon, Shyam Sundhar Ramesh, Xiaohang Tang,
    Ilija Bogunovic]
  year: 2025
  arxiv: "2503.08796"
  collections: [Daily Papers]
  summary: >-
    Steering a language model toward several goals with fixed weights can sacrifice one of them.
    RMOD decodes so as to maximize the worst of the rewards, treating weights and policy as
    opponents in a game that reduces to a convex problem. A practical version adds little
    computation, balances the goals more evenly and beats baselines by as much as 20%.
  summary_by: model
  claims: ["558f68e40a21"]

- id: riemannian-budget-compression
  title: Model Compression with Exact Budget Constraints via Riemannian Manifolds
  authors: [Michael Helcig, Dan Alistarh]
  year: 2026
  arxiv: "2605.00649"
  collections: [Daily Papers]
  summary: >-
    Compressing a model means choosing a bit width, sparsity or set of experts for each part under
    one total budget. The authors show that, once the choices are relaxed with a softmax, the budget
    forms a simple manifold on which Adam can move. Their method, RCO, optimizes the true loss,
    meets the budget exactly and rivals the best alternatives, often in far less time.
  summary_by: model
  claims: ["baabcb664070"]

- id: stein-pareto-set-learning
  title: Improving Pareto Set Learning for Expensive Multi-objective Optimization via Stein Variational Hypernetworks
  authors: [Minh-Duc Nguyen, Phuong Mai Dinh, Quang-Huy Nguyen, Long P. Hoang, Dung D. Le]
  year: 2024
  arxiv: "2412.17312"
  collections: [Daily Papers]
  summary: >-
    When objectives are costly to evaluate, Pareto set learning relies on surrogates whose patchy
    uncertainty creates false optima. SVH-PSL trains a hypernetwork with Stein variational gradient
    descent, whose particles push one another apart and so keep exploring instead of gathering in
    those traps. It learns markedly better Pareto sets on synthetic and real multi-objective
    benchmarks.
  summary_by: model
  claims: ["b9270406710b"]

- id: masks-signs-learning-rate-rewinding
  title: Masks, Signs, And Learning Rate Rewinding
  authors: [Advait Gadhikar, Rebekka Burkholz]
  year: 2024
  arxiv: "2402.19262"
  collections: [Daily Papers]
  summary: >-
    Why does learning rate rewinding find better sparse networks than iterative magnitude pruning?
    By separating the choice of mask from the training of weights, the authors trace its advantage
    to flipping signs early and tolerating later sign changes, which helps even with random masks.
    For a single hidden neuron, they prove that it recovers from bad initial signs more often.
  summary_by: model
  claims: ["3868e50b7bea"]

- id: many-objective-multi-solution-transport
  title: Many-Objective Multi-Solution Transport
  authors: [Ziyue Li, Tian Li, Virginia Smith, Jeff Bilmes, Tianyi Zhou]
  year: 2024
  arxiv: "2403.04099"
  collections: [Daily Papers]
  summary: >-
    When objectives far outnumber the models that can be trained, some objectives get neglected.
    MosT uses optimal transport to assign objectives to a few models, so that each specializes and
    together they cover everything. It provably converges to Pareto stationary points, and gives
    better, more balanced solutions than strong baselines in federated, multi-task and prompt
    learning.
  summary_by: model
  claims: ["4246c03ffbaf"]

- id: weighted-tallying-bandits
  title: 'Weighted Tallying Bandits: Overcoming Intractability via Repeated Exposure Optimality'
  authors: [Dhruv Malik, Conor Igoe, Yuanzhi Li, Aarti Singh]
  year: 2023
  arxiv: "2305.02955"
  collections: [Daily Papers]
  summary: >-
    How people respond to a recommendation depends on how often and how recently they have seen it.
    The weighted tallying bandit models this fading memory, and becomes tractable if some action is
    best when repeated. A variant of successive elimination then has policy regret close to that of
    ordinary bandits, which a lower bound shows is nearly optimal, and it beats baselines in
    experiments.
  summary_by: model
  claims: ["3a38779c1198"]

- id: parameter-free-local-smoothness
  title: A simple parameter-free and adaptive approach to optimization under a minimal local smoothness assumption
  authors: [Peter L. Bartlett, Victor Gabillon, Michal Valko]
  year: 2018
  arxiv: "1810.00997"
  collections: [Daily Papers]
  summary: >-
    Optimizing a function on a budget is easier if one knows its noise level and its smoothness near
    the optimum. This paper gives a simple algorithm that needs neither, yet matches the best known
    regret in every case. It gains most when noise is low, improving exponentially on SOO for many
    noiseless functions, and converges faster on common benchmarks.
  summary_by: model
  claims: ["8955c70d3e2c"]

- id: robust-offline-rl-f-divergence
  title: Robust Offline Reinforcement Learning with Linearly Structured f-Divergence Regularization
  authors: [Cheng Tang, Zhishuai Liu, Pan Xu]
  year: 2024
  arxiv: "2411.18612"
  collections: [Daily Papers]
  pin_topics: [Reinforcement Learning Foundations, Robust Optimization]
  summary: >-
    Robust reinforcement learning becomes too cautious when it guards against dynamics that could
    never occur. The authors give both the transitions and their f-divergence penalty a linear
    structure, and learn from offline data with a pessimistic value iteration, R2PVI. Upper and
    lower bounds tie its error to the data's coverage, and it finds robust policies more cheaply
    than constrained formulations.
  summary_by: model
  claims: ["eff84f0e3e67"]

- id: relative-preference-optimization
  title: 'Relative Preference Optimization: Enhancing LLM Alignment through Contrasting Responses across Identical and Diverse Prompts'
  authors: [Yueqin Yin, Zhendong Wang, Yi Gu, Hai Huang, Weizhu Chen, Mingyuan Zhou]
  year: 2024
  arxiv: "2402.10958"
  collections: [Daily Papers]
  summary: >-
    DPO compares only answers to the same prompt, although people also learn by comparing answers to
    similar questions. Relative Preference Optimization contrasts responses across related prompts
    as well, with a weighting scheme that lets it use unpaired data too. It aligns models better in
    dialogue and summarization, and on the AlpacaEval 2.0 leaderboard.
  summary_by: model
  claims: ["b12cda9b78e5"]

- id: preference-optimization-as-inference
  title: Preference Optimization as Probabilistic Inference
  authors: [Abbas Abdolmaleki, Bilal Piot, Bobak Shahriari, Jost Tobias Springenberg, Tim Hertweck,
    Rishabh Joshi, Junhyuk Oh, Michael Bloesch, Thomas Lampe, Nicolas Heess, Jonas Buchli,
    Martin Riedmiller]
  year: 2024
  arxiv: "2410.04166"
  collections: [Daily Papers]
  summary: >-
    Most preference methods need a good and a bad example side by side. The authors extend a classic
    expectation-maximization view of reinforcement learning, which used only good outcomes, so that
    it also lowers the probability of bad ones. The resulting algorithm learns from unpaired
    feedback, even if all of it is positive or all negative, for language models and control
    policies alike.
  summary_by: model
  claims: ["ec7fc67a24b7"]

- id: private-online-realizable
  title: Near-Optimal Algorithms for Private Online Optimization in the Realizable Regime
  authors: [Hilal Asi, Vitaly Feldman, Tomer Koren, Kunal Talwar]
  year: 2023
  arxiv: "2302.14154"
  collections: [Daily Papers]
  summary: >-
    Privacy costs less in online learning when some solution has zero loss. For that case, the
    authors design differentially private algorithms for expert advice whose regret is nearly
    optimal and only polylogarithmic in the number of experts. They add a version that adapts to
    small losses, and algorithms for online convex optimization that far improve on the general
    bounds.
  summary_by: model
  claims: ["75b8ba81c63d"]

- id: trust-the-batch
  title: 'Trust the Batch, On- or Off-Policy: Adaptive Policy Optimization for RL Post-Training'
  authors: [Rasool Fakoor, Murdock Aubry, Nicholas Stranges, Alexander J. Smola]
  year: 2026
  arxiv: "2605.12380"
  collections: [Daily Papers]
  summary: >-
    Reinforcement learning on large models relies on clipping thresholds that need retuning whenever
    the setup changes. This paper replaces them with one statistic of the current batch, the
    effective sample size of its policy ratios, which restrains updates only when data is stale or
    mismatched. The objective removes several hyperparameters, adds none, and does as well as tuned
    baselines or better.
  summary_by: model
  claims: ["9a04b8665950"]

- id: best-of-n-max-at-k
  title: 'The Best of N Worlds: Aligning Reinforcement Learning with Best-of-N Sampling via max@k Optimisation'
  authors: [Farid Bagirov, Mikhail Arkhipov, Ksenia Sycheva, Evgeniy Glukhov, Egor Bogomolov]
  year: 2025
  arxiv: "2510.23393"
  collections: [Daily Papers]
  pin_topics: [Reinforcement Learning for Reasoning]
  summary: >-
    Reinforcement learning makes a model's answers more alike, which hurts when the best of many
    samples is what counts. The authors optimize max@k, an extension of pass@k to continuous
    rewards, deriving an unbiased gradient estimator and a version for off-policy updates.
    Experiments show that it does raise this metric, so that training matches how the model is used.
  summary_by: model
  claims: ["5f17bffe566b"]

- id: data-constrained-scaling-laws
  title: Prescriptive Scaling Laws for Data Constrained Training
  authors: [Justin Lovelace, Christian Belardi, Srivatsa Kundurthy, Shriya Sudhakar,
    Kilian Q. Weinberger]
  year: 2026
  arxiv: "2605.01640"
  collections: [Daily Papers]
  summary: >-
    The Chinchilla law assumes fresh data, but good text is running short and gets repeated. This
    paper adds a one-parameter penalty for overfitting, which fits observed losses and says when to
    stop repeating and enlarge the model instead. Following that advice improves results. Heavy
    weight decay shrinks the penalty by about 70%, which explains why it helps when data is scarce.
  summary_by: model
  claims: ["43f9ca359adf"]

- id: capo-multilingual-preferences
  title: 'CAPO: Confidence Aware Preference Optimization Learning for Multilingual Preferences'
  authors: [Rhitabrat Pokharel, Yufei Tao, Ameeta Agrawal]
  year: 2025
  arxiv: "2511.07691"
  collections: [Daily Papers]
  summary: >-
    DPO works well in English but less reliably in other languages, where comparisons are often
    noisy or close. CAPO scales each pair's loss by a relative reward, so that the model learns most
    from the preferences it can be confident about. Reward accuracy rises by 16% or more over
    baselines, and good and bad answers are separated more clearly across languages.
  summary_by: model
  claims: ["92077a2e8982"]

- id: pareto-domain-adaptation
  title: Pareto Domain Adaptation
  year: 2021
  url: https://openreview.net/forum?id=frgb7FsKWs3
  collections: [Daily Papers]
  summary: >-
    Domain adaptation adds a classification loss to an alignment loss, although their gradients can
    conflict. ParetoDA looks for update directions that serve all the objectives together, steered
    by a stand-in for target accuracy that is computed on held-out unlabelled data and refined with
    Bayes' rule. The approach proves effective on benchmarks for both classifying and segmenting
    images.
  summary_by: model
  claims: ["a9febedfa026"]

- id: sample-efficient-autorl
  title: Sample-Efficient Automated Deep Reinforcement Learning
  authors: [Jörg K. H. Franke, Gregor Köhler, André Biedenkapp, Frank Hutter]
  year: 2020
  arxiv: "2009.01555"
  collections: [Daily Papers]
  pin_topics: [Hyperparameter Optimization, Reinforcement Learning Foundations]
  summary: >-
    Deep reinforcement learning is sensitive to hyperparameters whose best values drift, and tuning
    them consumes many interactions. The authors evolve the hyperparameters and architectures of a
    population of off-policy agents during training, with all agents sharing their experience. With
    TD3 on MuJoCo, this needs as little as a tenth of the interactions that ordinary
    population-based training does.
  summary_by: model
  claims: ["4cac151248f5"]

- id: safe-stable-alignment
  title: 'SAFE: Stable Alignment Finetuning with Entropy-Aware Predictive Control for RLHF'
  authors: [Dipan Maity]
  year: 2026
  arxiv: "2602.04651"
  collections: [Daily Papers]
  summary: >-
    Alignment with PPO suffers from swinging rewards, collapsing entropy and sudden divergence. SAFE
    pairs a pessimistic double critic with a KL penalty that is gated by entropy and adjusted by a
    PID controller. On a model of 3 billion parameters, it earns about 5% more training reward than
    PPO, with almost no reward crashes and little extra computation.
  summary_by: model
  claims: ["4180420922f2"]

- id: mesa-optimization-transformers
  title: 'On Mesa-Optimization in Autoregressively Trained Transformers: Emergence and Capability'
  authors: [Chenyu Zheng, Wei Huang, Rongzhen Wang, Guoqiang Wu, Jun Zhu, Chongxuan Li]
  year: 2024
  arxiv: "2405.16845"
  collections: [Daily Papers]
  summary: >-
    Do transformers really learn to run an optimizer in their forward pass? For a single linear
    attention layer trained on autoregressive sequences, the authors prove that, given suitable
    data, it learns to take one gradient step on a least-squares problem. They identify exactly when
    this step recovers the true process, show that in general the learned rule differs, and confirm
    both by simulation.
  summary_by: model
  claims: ["1dff5f8f3acf"]

- id: learning-to-relax
  title: 'Learning to Relax: Setting Solver Parameters Across a Sequence of Linear System Instances'
  authors: [Mikhail Khodak, Edmond Chow, Maria-Florina Balcan, Ameet Talwalkar]
  year: 2023
  arxiv: "2310.02246"
  collections: [Daily Papers]
  summary: >-
    Numerical simulations solve many related linear systems, and the best solver parameter for each
    is too costly to compute. The authors prove that a bandit algorithm, seeing only iteration
    counts, can tune successive over-relaxation to approach the best fixed setting. With some
    context about each system it approaches the best setting per instance, the first complete
    guarantee of its kind.
  summary_by: model
  claims: ["67cef12965d7"]

- id: root-orthogonalized-optimizer
  title: 'ROOT: Robust Orthogonalized Optimizer for Neural Network Training'
  authors: [Wei He, Kai Han, Hang Zhou, Hanting Chen, Zhicheng Liu, Xinghao Chen, Yunhe Wang]
  year: 2025
  arxiv: "2511.20626"
  collections: [Daily Papers]
  summary: >-
    Optimizers that orthogonalize momentum are imprecise for some matrix shapes and easily upset by
    outliers. ROOT fits its Newton iteration coefficients to each matrix size, and filters outliers
    with a proximal step that keeps the useful direction. In training language models, it converges
    sooner and ends better than Muon and Adam variants, above all when gradients are noisy.
  summary_by: model
  claims: ["b5a8703a704f"]

- id: reward-model-ensembles
  title: Reward Model Ensembles Help Mitigate Overoptimization
  authors: [Thomas Coste, Usman Anwar, Robert Kirk, David Krueger]
  year: 2023
  arxiv: "2310.02743"
  collections: [Daily Papers]
  summary: >-
    Optimizing too hard against a learned reward makes a language model worse by the true one. This
    study tests ensembles of reward models, scored by their worst member or penalized for
    disagreement, with and without noisy labels. They all but remove the problem for best-of-n
    sampling, gaining up to 70%, and prevent it for PPO when joined with a light KL penalty.
  summary_by: model
  claims: ["ff88c76078dd"]

- id: mano-manifold-optimizer
  title: 'Mano: Restriking Manifold Optimization for LLM Training'
  authors: [Yufei Gu, Zeke Xie]
  year: 2026
  arxiv: "2601.23000"
  collections: [Daily Papers]
  summary: >-
    Manifold optimization has been written off for large models, while AdamW ignores the structure
    of weight matrices and Muon discards curvature. Mano revives it by projecting momentum onto a
    tangent space and keeping it on a rotating oblique manifold. On LLaMA and Qwen3 it clearly beats
    both, using less memory than AdamW and less computation than Muon.
  summary_by: model
  claims: ["abc882a6d930"]

- id: rerec
  title: 'ReRec: Reasoning-Augmented LLM-based Recommendation Assistant via Reinforcement Fine-tuning'
  authors: [Jiani Huang, Shijie Wang, Liangbo Ning, Wenqi Fan, Qing Li]
  year: 2026
  arxiv: "2604.07851"
  collections: [Daily Papers]
  summary: >-
    Recommendation assistants built on language models struggle with requests that take several
    steps of reasoning. ReRec fine-tunes them by reinforcement learning, with graph-based rewards
    for matching the query and the user, penalties aimed at the faulty steps, and a curriculum that
    tracks difficulty. It beats leading baselines while keeping the model's general knowledge and
    its ability to follow instructions.
  summary_by: model
  claims: ["6b0099298684"]

- id: polymatroid-semi-bandits
  title: 'Learning to Act Greedily: Polymatroid Semi-Bandits'
  year: 2014
  arxiv: "1405.7752"
  collections: [Daily Papers]
  summary: >-
    A greedy algorithm finds minimum spanning trees and much else, provided that the weights are
    known. This paper learns the weights by repeated trial, posing the task as a bandit problem on a
    polymatroid. Its efficient algorithm has regret bounds that are tight to within a constant or
    logarithmic factors, and it proves practical on three test problems.
  summary_by: model
  claims: ["d4fb7c4de573"]

- id: u-dog
  title: Accelerated Parameter-Free Stochastic Optimization
  authors: [Itai Kreisler, Maor Ivgi, Oliver Hinder, Yair Carmon]
  year: 2024
  arxiv: "2404.00666"
  collections: [Daily Papers]
  summary: >-
    Accelerated stochastic methods normally need to know how far the starting point is from the
    optimum. U-DoG joins UniXGrad with DoG and stabilizes the iterates, reaching nearly optimal
    rates on smooth convex problems from only rough bounds on distance and noise. The guarantees
    hold with high probability and extend to non-smooth problems. Results are strong on convex tasks
    and uneven on neural networks.
  summary_by: model
  claims: ["5370fc62425a"]

- id: mo-grpo
  title: 'MO-GRPO: Mitigating Reward Hacking of Group Relative Policy Optimization on Multi-Objective Problems'
  authors: [Yuki Ichihara, Yuu Jinnai, Tetsuro Morimura, Mitsuki Sakamoto, Ryota Mitsuhashi,
    Eiji Uchibe]
  year: 2025
  arxiv: "2509.22047"
  collections: [Daily Papers]
  summary: >-
    Given several rewards, GRPO tends to chase one and neglect the others. MO-GRPO rescales each
    reward by its variance, which provably gives all of them equal influence without reordering
    preferences or needing hand-set weights. It learns more stably and scores higher than GRPO on
    bandits, simulated control, machine translation and following instructions.
  summary_by: model
  claims: ["f70c3f072270"]

- id: optune
  title: 'OPTune: Efficient Online Preference Tuning'
  authors: [Lichang Chen, Jiuhai Chen, Chenxi Liu, John Kirchenbauer, Davit Soselia, Chen Zhu,
    Tom Goldstein, Tianyi Zhou, Heng Huang]
  year: 2024
  arxiv: "2406.07657"
  collections: [Daily Papers]
  summary: >-
    Online preference tuning aligns models better than offline tuning, but generating fresh
    responses is slow. OPTune regenerates answers only for the prompts most likely to benefit, and
    weights each pair by how much it can teach. Models follow instructions as well as with the
    standard procedure, while training runs about 1.3 to 1.6 times as fast.
  summary_by: model
  claims: ["c09314c40fb4"]

- id: time-fair-online-knapsack
  title: Time Fairness in Online Knapsack Problems
  authors: [Adam Lechowicz, Rik Sengupta, Bo Sun, Shahin Kamali, Mohammad Hajiesmaili]
  year: 2023
  arxiv: "2305.13293"
  collections: [Daily Papers]
  summary: >-
    The best online knapsack algorithms treat identical items differently depending on when they
    arrive. The authors define fairness over time and give a deterministic algorithm with the best
    possible balance between it and competitiveness. Randomization achieves both in theory but
    disappoints in practice, whereas an algorithm that uses predictions is fair, robust and much
    better in experiments.
  summary_by: model
  claims: ["f72ba03cd28a"]

- id: future-kl-regularized-grpo
  title: 'Future-KL Regularized GRPO: Process-Level Credit Assignment from $f$-Divergence Regularization'
  authors: [Jiarui Yao, Ruida Wang, Hao Bai, Tong Zhang]
  year: 2026
  arxiv: "2601.10201"
  collections: [Daily Papers]
  summary: >-
    GRPO applies its KL penalty token by token, overlooking how each token affects the divergence of
    those that follow. The authors derive the missing gradient term, which for reverse KL is a
    running sum of later log ratios added to the advantage. Their method, FRPO, needs no critic or
    additional passes, and raises pass@16 in mathematics with more entropy and less drift.
  summary_by: model
  claims: ["fcac538583bd"]
