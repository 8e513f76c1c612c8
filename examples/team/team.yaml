# A team for a Node project: a worker for each item, and three standing seats.
#
#   rooms check examples/team/team.yaml --approve
#   rooms new shop "Checkout page" --team examples/team/team.yaml
#   rooms up shop
#
# To use it for every room of a repo, copy this folder's contents to <repo>/.rooms/.
# Every key is optional. docs/teams.md lists them all.

# owner: Your Name          # fills @@OWNER@@; git's user.name when left out

repo:
  land: merge # what your yes on a land card does: merge, squash or pr
  # base: main              # the repo's default branch when left out
  copy: [.env.local] # ignored files for each new worktree; development values only
  # Runs in each new worktree before its agent starts.
  bootstrap: if [ -f package-lock.json ]; then npm ci; fi
  gate: npm test # exit 0 lets a turn end and a merge through
  gate_timeout: 10m
  gate_max_blocks: 3 # a red gate sends an agent back this often in a row

# For every worker and seat on Claude Code; Codex takes none of them. These catch accidents, and
# are no security boundary.
permissions:
  deny: ["Read(//**/.env)", "Bash(git push *)"]

# Each prompt is common, then project, then the role's own, then its skills.
prompts:
  common: prompts/common.md
  project: prompts/project.md

max_turns: 20 # seats stop after this many turns without you or the lead

roles:
  # No kind: these settings go to the worker of each item added with --owner builder.
  builder:
    summary: builds one item
    tier: standard
    gate_on_stop: true
    prompt_text: |
      Build what your item asks for, with tests, and commit it on your own branch.
      Leave anything else that you notice to the lead.
    permissions:
      allow: ["Bash(npm test *)", "Bash(git add *)", "Bash(git commit *)"]

  # A kind makes a seat, which `rooms up` starts. Seats start in this order.
  fixer:
    title: Fixer
    kind: executor # hears what is addressed to it or to all
    next: reviewer # its replies go to the reviewer
    summary: tries out small fixes on request
    workdir: { type: worktree }
    gate_on_stop: true
    prompt_text: Make the small fixes that you are asked for, one commit each, and name the commit.
    # The reply to a kickoff goes to `next`, and would cost that member a turn.
    kickoff: Read the brief of @@ROOM@@, then reply NOOP.
    permissions:
      allow: ["Bash(npm test *)", "Bash(git add *)", "Bash(git commit *)"]

  reviewer:
    title: Reviewer
    kind: reviewer # hears everything, and replies NOOP when it has nothing to add
    next: sender
    tier: review
    prompt: prompts/reviewer.md # a Claude Code agent file, which gives the summary
    skills: [code-review, { security-review: when login or payment code changes }]
    kickoff: Read the brief of @@ROOM@@, then reply NOOP.
    # env: { CLAUDE_CONFIG_DIR: ~/.claude-review }   # its own login and MCP servers
    # tmpdir: ~/tmp/rooms-reviewer                   # its own temp folder

  scout:
    title: Scout
    kind: scout # hears everything, and speaks up when it knows something
    next: lead
    summary: finds code that already does the job
    tier: light
    workdir: { type: project } # your own checkout, so it may not edit
    permissions:
      deny: [Edit, Write, NotebookEdit]
    prompt_text: |
      When the team is about to write something that @@REPO@@ already has, say where it is.
      Otherwise reply NOOP.
    kickoff: Learn the layout of @@REPO@@, then reply NOOP.
    target: local # or a target from your config
    backend: claude # or codex, which ignores the deny above: add `permission_mode: plan` for it
