package program

var jvmTools = programs{
	{
		Name: "java", Syntax: Words,
		Options: options{{"-jar", Read | Runs | Last}, {"-cp -classpath --class-path -p --module-path", Text}},
	},
	{Name: "jshell clojure clj bb jbang", Does: RunUnknown},
	{
		Name: "javac javap javadoc jdeps jlink jpackage kotlinc kotlin scalac scala scala-cli scalafmt groovy ktlint detekt " +
			"checkstyle pmd google-java-format clj-kondo",
	},
	{Name: "jps jstack jstat jinfo", Does: Nothing, Operands: texts},
	{
		Name: "mvn mvnw mvnd", Syntax: Words, Operands: texts,
		Options: options{{"-f --file -s --settings", List}, {"-P -pl --projects -T", Text}},
		Modes: programs{
			{
				Name: "deploy deploy:* *:deploy release:perform jib:build nexus-staging:release", Does: Publish,
				Example: "mvn deploy => publish mvn",
			},
			{
				Name: "flyway:clean flyway:undo liquibase:dropAll liquibase:rollback", Does: DestroyData,
				Says: "drops the database, or a part of it", Example: "mvn flyway:clean => destroy_data mvn",
			},
		},
	},
	{
		Name: "gradle gradlew", Operands: tasks,
		Options: options{{"-p --project-dir", Dir}, {"-x --exclude-task --tests --console --args", Text}},
		Modes: programs{
			{
				Name: "publish *:publish *publish*Repository *publishPlugins *publishToSonatype *publishToMavenCentral " +
					"*publish*Bundle uploadArchives jib *:jib",
				Does: Publish, Example: "gradle publish => publish gradle",
			},
			{
				Name: "*flywayClean *flywayUndo dropAll *:dropAll", Does: DestroyData, Says: "drops the database, or a part of it",
				Example: "gradle flywayClean => destroy_data gradle",
			},
			{Name: "-m --dry-run", Does: DryRun},
		},
	},
	{Name: "sbt mill ant lein", Operands: tasks, Modes: programs{
		{
			Name: "publish publishSigned +publish +publishSigned ci-release sonatypeRelease", Does: Publish,
			Example: "sbt publish => publish sbt",
		},
	}},
}
