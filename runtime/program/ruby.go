package program

var railsTasks = programs{
	{
		Name: "db:drop db:drop:* db:reset db:reset:* db:purge db:purge:* db:setup db:schema:load db:structure:load " +
			"db:migrate:reset db:truncate_all db:seed:replant db:fixtures:load *:backup:restore",
		Does: DestroyData, Says: "empties the database", Example: "rails db:drop => destroy_data rails",
	},
	{
		Name: "db:rollback db:rollback:* db:migrate:down db:migrate:redo VERSION=0", Does: DestroyData, Says: "undoes migrations",
		Example: "rails db:rollback => destroy_data rails",
	},
	{
		Name: "credentials:show credentials:fetch secrets:show", Does: ReadSecret | Severe,
		Example: "rails credentials:show => read_secret! rails",
	},
	{Name: "credentials:edit secrets:edit", Does: ChangeSecret, Example: "rails credentials:edit => change_secret rails"},
	{Name: "console c dbconsole db", Does: RunUnknown},
	{
		Name: "runner ~r", Language: OtherCode, Operands: operands{Code}, Options: options{{"-e --environment", Text}},
		Example: "rails runner User.delete_all => destroy_data? …, run_unknown rails",
	},
}

var rubyTools = programs{
	{
		Name: "rails rake gitlab-rails gitlab-rake", Operands: tasks, Modes: railsTasks, Options: options{{"-e --environment", Text}},
		Sub: programs{{Name: "db:migrate:status generate g routes test t", Operands: texts}},
	},
	{Name: "bundle bundler", Operands: texts, Sub: programs{
		{Name: "exec e", Operands: command, Example: "bundle exec rails db:drop => destroy_data rails"},
		{
			Name: "add", Given: InstallPackage, Operands: subjects, Options: options{{"-v --version -g --group", Text}},
			Example: "bundle add rack => install_package rack",
		},
		{Name: "config", Operands: texts, Modes: programs{
			{Name: "--global", Does: ChangeSystem, Example: "bundle config --global => change_system bundle config"},
		}},
	}},
	{Name: "gem", Syntax: Shortened, Sub: programs{
		{
			Name: "list search info query which contents environment env dependency outdated specification help", Does: Nothing,
			Operands: texts,
		},
		{Name: "build unpack"},
		{
			Name: "install i", Does: ChangeSystem | InstallPackage, Operands: subjects, Options: options{{"-v --version", Text}},
			Example: "gem install rack => change_system gem install, install_package rack",
		},
		{
			Name: "uninstall update cleanup pristine sources signin signout", Does: ChangeSystem, Operands: texts,
			Example: "gem uninstall rack => change_system gem uninstall",
		},
		{Name: "push", Does: Publish, Example: "gem push app.gem => publish gem push"},
		{Name: "yank owner", Does: ChangeRemote, Operands: texts, Example: "gem yank app => change_remote gem yank"},
	}},
	{
		Name: "rspec rufo stree bundle-audit bundler-audit tapioca rdoc ri rubocop standardrb brakeman reek srb steep erb_lint " +
			"cucumber jekyll puma rackup sidekiq yard",
	},
	{
		Name: "cap mina", Does: ChangeRemote, Operands: operands{Context, Text},
		Example: "cap production deploy => change_remote cap production",
		Modes:   programs{{Name: "-T --tasks -n --dry-run", Does: DryRun}},
	},
}
