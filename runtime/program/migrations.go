package program

// Going forward runs the project's own migrations, which only they could say more of. Going back drops what they made.
var migrateUp = Program{
	Name: "up up-* upgrade migrate update latest run apply deploy", Does: RunUnknown,
	Says: "applies migrations", Operands: texts,
}

var (
	migrateDown = Program{
		Name:   "down down-to downgrade rollback rollback* revert undo redo reset drop drop-all dropAll clean fresh refresh",
		Traits: Destructive, Does: DestroyData, Says: "undoes migrations, or empties the database", Operands: texts,
		Modes: migrateDownModes, Example: "goose down => destroy_data goose down",
	}
	migrateDownModes = programs{{Name: "--sql --dry-run", Does: DryRun}}
)

var migrateLooks = Program{
	Name: "status info version current history heads branches show check validate verify list diff lint inspect help *-sql *SQL",
	Does: Nothing, Operands: texts,
}

var migrateWrites = Program{
	Name: "init new create add generate revision merge fix hash dump prepare print-schema " +
		"setup",
	Does: Builds, Operands: texts,
}

var migrateVerbs = programs{
	migrateLooks, migrateWrites, migrateDown, migrateUp,
}

// sqlxCommands have a group called migrate, which is a verb elsewhere.
var sqlxCommands = programs{
	{Name: "migrate migration database db schema", Sub: migrateVerbs},
	migrateLooks, migrateWrites,
}

var migrationTools = programs{
	{
		Name: "alembic flyway liquibase goose migrate dbmate sqitch aerich yoyo phinx node-pg-migrate", Syntax: Words | Grouped,
		Sub: migrateVerbs, Options: options{{"-c --config -x -n --name -dir -path -database -source --url -u -e", Text}},
		Example: "alembic downgrade base => destroy_data alembic downgrade",
	},
	{Name: "sqlx diesel sea-orm-cli", Sub: sqlxCommands, Example: "sqlx database drop => destroy_data sqlx database drop"},
	{Name: "atlas", Syntax: Grouped, Sub: programs{
		{Name: "migrate", Sub: migrateVerbs},
		migrateLooks,
		{
			Name: "apply", Does: Maybe | DestroyData, Says: "rewrites the database's tables", Operands: texts,
			Example: "atlas schema apply => destroy_data? atlas apply",
			Modes:   programs{dryRun},
		},
		{
			Name: "clean delete", Traits: Destructive, Does: DestroyData, Operands: texts,
			Example: "atlas schema clean => destroy_data atlas clean",
		},
	}}, // Ariga's for schemas, or MongoDB's for its cloud
	{Name: "flask", Operands: tasks, Options: options{{"-A --app", Text}, {"-e --env-file", List}, {"--debug", 0}}, Sub: programs{
		{Name: "db", Sub: migrateVerbs},
		{Name: "shell", Does: RunUnknown},
	}},
	{Name: "prisma", Syntax: Shared, Options: options{{"--schema --config", List}}, Sub: programs{
		{Name: "generate format validate init version studio debug dev", Does: Builds},
		{Name: "migrate", Sub: programs{
			{Name: "status diff", Does: Nothing, Operands: texts, Modes: programs{
				{
					Name: "--shadow-database-url", Does: Maybe | DestroyData, Says: "empties the database that it is given as a shadow",
					Example: "prisma migrate diff --shadow-database-url $DB => destroy_data? prisma migrate diff",
				},
			}},
			{Name: "dev resolve", Does: RunUnknown, Says: "applies migrations", Operands: texts, Modes: programs{
				{Name: "--create-only", Does: Builds | Instead},
			}},
			{
				Name: "deploy", Does: Maybe | ChangeRemote, Says: "applies migrations to a deployed database",
				Example: "prisma migrate deploy => change_remote? prisma migrate deploy",
			},
			{
				Name: "reset", Traits: Destructive, Does: DestroyData, Says: "empties the database",
				Example: "prisma migrate reset => destroy_data prisma migrate reset",
			},
		}},
		{Name: "db", Sub: programs{
			{Name: "pull", Does: Builds},
			{Name: "seed", Does: RunUnknown},
			{Name: "push", Does: RunUnknown, Says: "changes the database's tables", Modes: programs{
				{
					Name: "--force-reset --accept-data-loss", Does: DestroyData,
					Says:    "drops the data that the new schema has no place for",
					Example: "prisma db push --force-reset => destroy_data prisma db push, run_unknown prisma db push",
				},
			}},
			{
				Name: "execute", Traits: Interpreter, Language: OtherSQL,
				Options: options{{"--file", Read | Runs}, {"--url", Text}, {"--stdin", 0}},
				Example: "echo 'DROP TABLE orders' | prisma db execute --stdin",
			},
		}},
	}},
	{Name: "drizzle-kit", Syntax: Shared, Options: options{{"--config", List}}, Sub: programs{
		{Name: "generate generate:* check up pull introspect studio export drop", Does: Builds},
		{Name: "migrate", Does: RunUnknown, Says: "applies migrations"},
		{
			Name: "push push:*", Does: Maybe | DestroyData, Says: "rewrites the database's tables",
			Example: "drizzle-kit push => destroy_data? drizzle-kit push",
			Modes: programs{
				{
					Name: "--force", Does: DestroyData, Says: "drops the data that the new schema has no place for",
					Example: "drizzle-kit push --force => destroy_data drizzle-kit push",
				},
			},
		},
	}},
	{
		Name: "knex sequelize sequelize-cli typeorm typeorm-ts-node-commonjs typeorm-ts-node-esm mikro-orm", Operands: tasks,
		Options: options{{"--env -d --dataSource --knexfile --config", Text}},
		Sub: programs{
			{Name: "*:make *:generate *:create *:status *:list *:show *:currentVersion schema:log init", Does: Builds, Operands: texts},
			{
				Name: "migrate:rollback migrate:down db:drop db:migrate:undo* db:seed:undo* schema:drop schema:sync schema:fresh " +
					"migration:revert migration:down migration:fresh",
				Traits: Destructive, Does: DestroyData, Says: "undoes migrations, or empties the database", Operands: texts,
				Example: "knex migrate:rollback => destroy_data knex migrate:rollback",
			},
			{
				Name: "query", Language: OtherSQL, Operands: operands{Code},
				Example: "typeorm query 'DROP TABLE orders' => destroy_data orders",
			},
		},
	},
	{
		Name: "manage.py django-admin django", Does: Builds, Operands: tasks, Options: options{{"--settings --database", Text}},
		Sub: programs{
			{Name: "showmigrations makemigrations sqlmigrate sqlflush check test runserver collectstatic", Operands: texts},
			{
				Name: "flush reset_db reset_schema", Traits: Destructive, Does: DestroyData, Says: "empties the database",
				Example: "python manage.py flush => destroy_data manage.py flush",
			},
			{Name: "migrate", Does: RunUnknown, Says: "applies migrations", Operands: texts, Modes: programs{
				{
					Name: "zero", Does: DestroyData, Says: "undoes every migration",
					Example: "django-admin migrate shop zero => destroy_data django-admin migrate, run_unknown django-admin migrate",
				},
				{Name: "--plan --check", Does: DryRun},
			}},
			{
				Name: "shell shell_plus", Traits: Interpreter, Language: Python, Options: options{{"-c --command", Code}},
				Example: "django-admin shell -c 'Order.objects.all().delete()' => destroy_data? …",
			},
			{Name: "dbshell", Traits: Interpreter, Language: OtherSQL},
			{
				Name: "diffsettings print_settings", Does: Maybe | ReadSecret,
				Example: "manage.py diffsettings => read_secret? manage.py diffsettings",
			},
		},
	},
	{
		Name: "dbt", Syntax: Shared,
		Options: options{{"-t --target", Context}, {"-s --select --exclude --vars --project-dir --profiles-dir", Text}},
		Sub: programs{
			{Name: "compile parse deps debug ls list test docs show source clean init", Does: Builds, Operands: texts},
			{
				Name: "run build seed snapshot run-operation clone retry", Does: ChangeRemote, Says: "rebuilds tables in the warehouse",
				Operands: texts, Example: "dbt run --target prod => change_remote dbt prod",
				Modes: programs{
					{
						Name: "-f --full-refresh", Does: DestroyData, Says: "drops and rebuilds tables",
						Example: "dbt run -f => change_remote dbt run, destroy_data dbt run",
					},
				},
			},
		},
	},
	{
		Name: "hasura", Syntax: Grouped, Does: Maybe | ChangeRemote,
		Example: "hasura metadata apply => change_remote? hasura, run_unknown hasura metadata",
		Modes: programs{
			{
				Name: "--down", Does: DestroyData, Says: "undoes migrations",
				Example: "hasura migrate apply --down all => change_remote? hasura, destroy_data hasura, run_unknown hasura migrate",
			},
		},
		Sub: programs{{Name: looking + " export diff console", Does: Nothing, Operands: texts}},
	},
}
