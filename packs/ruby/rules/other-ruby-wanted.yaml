format: 3
id: other-ruby-wanted
when:
  trigger: the Gemfile asks for another Ruby than the one on the PATH
  output: Your Ruby version is {found}, but your Gemfile specified
do:
  directive: This shell lacks the user's version manager. Put the right Ruby's bin first on the PATH in each call, from ~/.rbenv, ~/.rubies, ~/.rvm, ~/.asdf or ~/.local/share/mise. Leave the Gemfile alone.
unproven: It needs a second Ruby, installed by a version manager.
