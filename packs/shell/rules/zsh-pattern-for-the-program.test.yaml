examples:
  fires:
    - command: zsh -fc 'grep -r total --include=*.py . > found'
      exit: 1
      output: 'zsh:1: no matches found: --include=*.py'
    - command: zsh -fc 'gh api repos/acme/shop/contents/README.md?ref=main'
      exit: 1
      output: 'zsh:1: no matches found: repos/acme/shop/contents/README.md?ref=main'
    - command: zsh -fc 'pip install -e .[dev]'
      exit: 1
      output: 'zsh:1: no matches found: .[dev]'
    - command: zsh -fc 'ls app/(shop)/page.tsx'
      exit: 1
      output: 'zsh:1: no matches found: app/(shop)/page.tsx'
  silent:
    - command: zsh -fc 'ls *.log'
      exit: 1
      output: 'zsh:1: no matches found: *.log'
scenario:
  needs: [zsh]
  setup: |
    mkdir -p src "app/(shop)/[id]" && echo total > src/a.py && touch "app/(shop)/[id]/page.tsx"
  command: zsh -fc 'grep -r total --include=*.py . > found'
  fix: zsh -fc "grep -r total --include='*.py' . > found"
  check: |
    grep a.py found
