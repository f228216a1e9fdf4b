- id: moss
  former_ids: [weighing-moss-on-north-walls-4ab5]
  summary: Moss weighs more on north walls.
  summary_by: model
  notes: Read **section 3** first.
  pin_topics: [Methods]

- id: a-result-that-was-withdrawn-1b56
  hidden: true

- id: barnacles
  claims: [577e06b2023f]
  title: A Coating That Sheds Barnacles
  authors: [Eve O'Test]
  year: 2024
