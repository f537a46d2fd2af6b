### Faults in the command line. In English clap says them itself, so these are for translators.

usage-unknown-argument = unexpected argument `{ $flag }`
usage-unknown-command = there is no command `{ $command }`
usage-no-command = a command is needed
usage-missing = these are needed too: { $flag }
usage-repeated = `{ $flag }` may be given only once
usage-conflict = `{ $flag }` cannot be used with `{ $other }`
usage-no-value = `{ $flag }` needs a value
usage-bad-value = `{ $value }` is no value for `{ $flag }`
usage-refused-value = `{ $value }` is no value for `{ $flag }`: { $why }
usage-whole-number = it is no whole number, or is out of range
usage-spare-value = `{ $flag }` has no use for the value `{ $value }`
usage-not-unicode = an argument is not valid UTF-8
usage-other = the command line cannot be understood

usage-possible-values = Possible values: { $names }
usage-commands = Commands: { $names }
usage-similar = Did you mean { $names }?
usage-order = Flags go after the command, and a path that starts with - goes after `--`.
usage-see-help = For more information, try --help.
