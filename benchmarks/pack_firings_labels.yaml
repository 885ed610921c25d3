# Model-labelled, from the command, the lines around its error, and the directive. The firings are all those that a hook
# would show on the transcripts of nine public projects outside the corpus, each in a folder of the repository's name:
# JanDeDobbeleer/oh-my-posh, ClusterCockpit/cc-backend, entireio/external-agents, Beep206/CyberVPN,
# Safecast/safecast-map-MCP, chikachow/cyspbot, eitatech/gatomia-vscode, shaheislam/dotfiles and savekirk/session-bridge.
# right: it leads to the repair, and says something that the error does not.
# filler: it is true, but repeats the error or says what any agent does next.
# wrong: following it leads away from the repair.
seed: second
right: >-
  1ac692a9 f31c705d 9459bf49 255bf63d 65f43e8d 2980d831 bb51b856 eb6ecd58 828831b0 39b2085a 973cb0b9 ba7c66d8 0c33f18e
  d58a60a3 63ff5b85 650282fe b5a8ac92 42f8cfd3 977375b1 5e9e1659 fe9812bd ef95cefa fa0db168 5c76d038 afca2a6c 07fcd020
  0c070e28 77f067c7 04088a72 61962cb3 ce946403 dc662729 b2af9d75 6dc0d7dd 6e25879a 99d0707d 34dee2bf a7c754b1 07bd5ef6
  d3d45d4c 56f57e11 85921d4a 4055a933 78903bc5 c6e7e425 b0887975 20900534
filler: >-
  3859022f 608f2ae5 18972336 9cfdb44e 4d5f867b 5ade14eb 32e943a2 52673f60 31f0e4b8 765cea59 dadac641 b34350d3 70acd58c
  423ef8bf
wrong: >-
  f89a6cca
