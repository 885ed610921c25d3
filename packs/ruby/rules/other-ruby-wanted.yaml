format: 3
id: other-ruby-wanted
when:
  trigger: the Gemfile asks for another Ruby than the one on the PATH
  output: Your Ruby version is {found}, but your Gemfile specified
do:
  directive: A shell that is not interactive often lacks the user's version manager, and finds the system's Ruby. Look for the right one under ~/.rbenv/versions, ~/.rubies, ~/.rvm/rubies, ~/.asdf/installs/ruby or ~/.local/share/mise/installs/ruby, and put its bin first on the PATH in each call. Do not edit the Gemfile or .ruby-version to fit this shell.
unproven: It needs a second Ruby, installed by a version manager.
