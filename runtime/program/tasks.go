package program

var taskRunners = programs{
	{
		Name: "make gmake", Operands: tasks, Options: options{{"-C --directory", Dir}, {"-f --file --makefile", Read | Runs}, {"-E --eval", Code}},
		Modes: programs{{Name: "-n --dry-run", Operands: operands{Text}}},
	},
	{Name: "just task rake mage invoke ninja meson scons mvn mvnw gradle gradlew sbt ant lein bazel bazelisk turbo nx lerna xcodebuild", Operands: tasks},
	{Name: "mise rtx", Syntax: Shared, Options: options{{"-C --cd", Dir}, {"-E --env -j --jobs", Text}}, Sub: programs{
		{Name: "exec x", Does: Nothing, Options: options{{"--", Command}, {"-c --command", Script}}},
		{Name: "run r watch", Operands: tasks},
		{Name: "tasks ls list ls-remote current where which doctor version outdated", Does: Nothing},
		{Name: "install i use u uninstall upgrade trust settings plugins self-update prune", Does: ChangeSystem},
	}},
}
