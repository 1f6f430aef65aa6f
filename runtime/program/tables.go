package program

// A Table is a family of programs.
type Table struct {
	Programs *[]Program
	Does     Does // of an entry that says nothing
}

// Tables lists every known program. They are searched in order, so the most used come first.
var Tables = []Table{
	{&versionControl, Nothing}, {&searchTools, Nothing}, {&textTools, Nothing}, {&system, Nothing}, {&fileTools, Nothing},
	{&shells, Nothing}, {&wrappers, Nothing}, {&smallLanguages, Nothing}, {&interpreters, Builds}, {&taskRunners, Builds},
	{&nodeTools, Builds}, {&toolchains, Builds}, {&pythonTools, Builds}, {&forges, Nothing}, {&networkTools, Nothing},
	{&archivers, Nothing}, {&containers, Nothing}, {&jvmTools, Builds}, {&rubyTools, Builds}, {&phpTools, Builds},
	{&mobileTools, Builds}, {&systemPackages, Nothing}, {&terminals, Nothing}, {&agents, Nothing}, {&kubernetes, Nothing},
	{&aws, Nothing}, {&clouds, Nothing}, {&infrastructure, Nothing}, {&hosting, Nothing}, {&databaseTools, Nothing},
	{&migrationTools, Nothing}, {&secretTools, Nothing}, {&mediaTools, Nothing}, {&macTools, Nothing}, {&disks, Nothing},
	{&windowsTools, Nothing},
}
