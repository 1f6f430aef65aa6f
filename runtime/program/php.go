package program

var phpTools = programs{
	{
		Name: "composer composer.phar", Language: PackageScripts, Operands: operands{Task | Last},
		Options: options{{"-d --working-dir", Dir}, {"-n --no-interaction -q", 0}},
		Sub: programs{
			{Name: "install i update u upgrade remove dump-autoload dumpautoload validate init bump config", Operands: texts},
			{
				Name: "show info outdated why why-not depends audit licenses search diagnose status check-platform-reqs", Does: Nothing,
				Operands: texts,
			},
			{Name: "run-script ~run", Operands: operands{Task | Last}},
			{Name: "exec", Operands: command},
			{
				Name: "require r", Given: InstallPackage, Operands: subjects,
				Example: "composer require monolog/monolog => install_package monolog/monolog",
			},
			{
				Name: "create-project", Given: InstallPackage, Operands: operands{Subject, Write, Text},
				Example: "composer create-project laravel/laravel shop => install_package laravel/laravel",
			},
			{
				Name: "global self-update selfupdate clear-cache", Does: ChangeSystem, Operands: texts,
				Example: "composer global => change_system composer global",
			},
		},
	},
	{Name: "artisan", Operands: tasks, Options: options{{"--env --database", Text}, {"--force --seed", 0}}, Sub: programs{
		{
			Name: "migrate:fresh migrate:refresh migrate:reset migrate:rollback db:wipe", Does: DestroyData,
			Says: "drops the database's tables", Example: "php artisan migrate:fresh => destroy_data artisan migrate:fresh",
			Modes: programs{{Name: "--pretend", Does: DryRun}},
		},
		{
			Name: "queue:clear queue:flush model:prune", Does: DestroyData,
			Example: "artisan queue:clear => destroy_data artisan queue:clear",
		},
		{Name: "migrate:status", Does: Nothing},
		{
			Name: "key:generate env:encrypt env:decrypt", Does: ChangeSecret,
			Example: "artisan key:generate => change_secret artisan key:generate",
		},
		{Name: "config:show", Does: Maybe | ReadSecret, Example: "artisan config:show database => read_secret? artisan config:show"},
		{Name: "db", Does: RunUnknown},
		{Name: "tinker", Does: RunUnknown, Language: OtherCode, Options: options{{"--execute", Code}}},
	}},
	{Name: "sail", Operands: command, Example: "sail artisan db:wipe => destroy_data artisan db:wipe", Sub: programs{
		{Name: "up stop ps build logs test restart", Operands: texts},
		{Name: "down", Modes: programs{
			{
				Name: "-v --volumes", Does: DestroyData, Says: "deletes the containers' volumes",
				Example: "sail down -v => destroy_data sail down",
			},
		}},
	}},

	// Symfony's bin/console.
	{Name: "console", Operands: tasks, Sub: programs{
		{
			Name: "doctrine:database:drop doctrine:schema:drop doctrine:fixtures:load d:d:d d:s:d d:f:l", Does: DestroyData,
			Says: "empties the database", Example: "console doctrine:database:drop => destroy_data console doctrine:database:drop",
		},
		{Name: "doctrine:schema:update d:s:u", Modes: programs{
			{
				Name: "-f --force", Does: Maybe | DestroyData, Says: "rewrites the database's tables",
				Example: "console doctrine:schema:update -f => destroy_data? console doctrine:schema:update",
			},
		}},
		{
			Name: "secrets:reveal secrets:decrypt-to-local debug:dotenv", Does: ReadSecret,
			Example: "console secrets:reveal => read_secret! console secrets:reveal",
		},
	}},
	{Name: "wp drush", Syntax: Grouped, Does: RunUnknown, Sub: programs{
		{Name: looking + " check", Does: Nothing, Operands: texts},
		{
			Name: "reset drop clean empty import delete search-replace sql-drop sql:drop site-install site:install", Does: DestroyData,
			Operands: texts, Example: "wp db reset => destroy_data wp reset",
			Modes: programs{dryRun},
		},
	}},
	{Name: "phpunit pest paratest behat phpstan psalm phpcs phpcbf php-cs-fixer pint rector phpmd"},
}
