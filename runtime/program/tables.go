package program

// A Table is a family of programs.
type Table struct {
	Programs *[]Program
	Does     Does // of an entry that says nothing
}

// Tables lists every known program.
var Tables = []Table{
	{&textTools, Nothing}, {&searchTools, Nothing}, {&system, Nothing}, {&fileTools, Nothing}, {&versionControl, Nothing},
	{&shells, Nothing}, {&wrappers, Nothing}, {&smallLanguages, Nothing}, {&interpreters, Builds}, {&taskRunners, Builds},
	{&packageManagers, Builds}, {&toolchains, Builds}, {&archivers, Nothing}, {&networkTools, SendData}, {&platforms, Nothing},
}
