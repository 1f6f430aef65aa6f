package program

var infrastructure = programs{
	{
		Name: "terraform tofu terragrunt", Syntax: Words | Shared, Context: "$TF_WORKSPACE @terraform",
		Options: options{
			{"-chdir", Dir | Within}, {"-var-file", Within}, {"-var -target -state -backend-config -lock-timeout -parallelism", Text},
			{"-out", Write}, {"-no-color -input -auto-approve -json -raw --all", 0},
		},
		Sub: programs{
			{Name: "version providers graph modules metadata help", Operands: texts},
			{Name: "fmt validate plan get test hclfmt", Does: Builds},
			{Name: "init", Does: Builds, Modes: programs{
				{
					Name: "-migrate-state -force-copy", Does: ChangeRemote,
					Example: "terraform init -migrate-state => change_remote terraform",
				},
			}},
			{Name: "console", Does: Maybe | ReadSecret, Example: "terraform console => read_secret? terraform console"},
			{Name: "show", Modes: programs{
				{Name: "-json", Does: Maybe | ReadSecret, Example: "terraform show -json => read_secret? terraform show"},
			}},
			{Name: "output", Operands: texts, Modes: programs{
				// Without these, sensitive values are hidden.
				{Name: "-json -raw", Does: Maybe | ReadSecret, Example: "terraform output -json => read_secret? terraform output"},
			}},
			{
				Name: "apply import taint untaint refresh force-unlock", Does: ChangeRemote, Operands: texts,
				Example: "terraform apply => change_remote terraform",
				Modes: programs{
					{
						Name: "-destroy", Does: DestroyData, Says: "destroys the infrastructure",
						Example: "terraform apply -destroy => change_remote terraform, destroy_data terraform apply",
					},
				},
			},
			{
				Name: "destroy", Traits: Destructive, Does: ChangeRemote | DestroyData, Says: "destroys the infrastructure",
				Operands: texts, Example: "terraform destroy => change_remote terraform, destroy_data terraform destroy",
			},
			{
				Name: "state", Does: ChangeRemote, Operands: texts,
				Example: "terraform state rm aws_instance.web => change_remote terraform",
				Modes:   programs{dryRun},
				Sub: programs{
					{Name: "list", Does: Nothing, Operands: texts},
					{Name: "show", Does: Nothing, Operands: texts},
					{
						Name: "pull", Does: Maybe | ReadSecret, Operands: texts,
						Example: "terraform state pull => read_secret? terraform state pull",
					},
				},
			},
			{Name: "workspace", Sub: programs{
				{Name: "list show"},
				{Name: "select new", Traits: Switches, Operands: operands{Switch}},
				{
					Name: "delete", Does: ChangeRemote | DestroyData, Says: "deletes the state of the workspace", Operands: targets,
					Example: "terraform workspace delete prod => change_remote terraform, destroy_data prod",
				},
			}},
			{Name: "login logout", Does: ChangeSystem, Example: "terraform login => change_system terraform login"},
			{Name: "run-all run", Operands: texts, Modes: programs{
				{Name: "apply import", Does: ChangeRemote, Example: "terragrunt run-all apply => change_remote terragrunt"},
				{
					Name: "destroy", Does: ChangeRemote | DestroyData, Says: "destroys the infrastructure",
					Example: "terragrunt run-all destroy => change_remote terragrunt, destroy_data terragrunt run-all",
				},
			}},
		},
	},
	{
		Name: "pulumi", Syntax: Shared, Context: "$PULUMI_STACK",
		Options: options{{"-s --stack", Context}, {"-C --cwd", Dir}, {"-y --yes --non-interactive", 0}},
		Modes: programs{
			{Name: "--show-secrets", Does: ReadSecret | Severe, Example: "pulumi config --show-secrets => read_secret! pulumi config"},
		},
		Sub: programs{
			{Name: "preview pre new install", Does: Builds, Operands: texts},
			{Name: "about version whoami logs help", Operands: texts},
			{
				Name: "up update refresh import cancel state watch", Does: ChangeRemote, Operands: texts,
				Example: "pulumi up -s prod => change_remote pulumi prod",
			},
			{
				Name: "destroy down dn", Traits: Destructive, Does: ChangeRemote | DestroyData, Says: "destroys the infrastructure",
				Example: "pulumi destroy => change_remote pulumi, destroy_data pulumi destroy",
			},
			{Name: "stack", Operands: texts, Sub: programs{
				{Name: "select", Traits: Switches, Operands: operands{Switch}},
				{
					Name: "rm import rename", Does: ChangeRemote | DestroyData, Operands: targets,
					Example: "pulumi stack rm prod => change_remote pulumi, destroy_data prod",
				},
			}},
			{Name: "config", Operands: texts, Sub: programs{
				{
					Name: "get", Does: Maybe | ReadSecret, Operands: texts,
					Example: "pulumi config get token => read_secret? pulumi config get",
				},
			}},
			{Name: "login logout plugin", Does: ChangeSystem, Operands: texts, Example: "pulumi login => change_system pulumi login"},
		},
	},
	{
		Name: "cdk cdktf sam serverless sls sst amplify eb azd", Syntax: Shared,
		Options: options{
			{"--profile --stage --config-env -e --env", Context}, {"-a --app -c --context --region -r", Text}, {"-v --verbose", 0},
		},
		Sub: programs{
			{Name: looking + " diff doctor docs context notices metadata logs print events health", Operands: texts},
			{Name: "synth synthesize build package validate init local offline acknowledge", Does: Builds, Operands: texts},
			{
				Name: "deploy up bootstrap import rollback sync watch dev push publish provision invoke migrate gc setenv",
				Does: ChangeRemote, Operands: texts, Example: "cdk deploy --profile prod => change_remote cdk prod",
				Sub: programs{{Name: "local", Does: Builds, Operands: texts}},
			},
			{
				Name: "destroy delete remove down terminate", Traits: Destructive, Does: ChangeRemote | DestroyData,
				Says: "destroys the infrastructure", Operands: texts,
				Example: "cdk destroy => change_remote cdk destroy, destroy_data cdk destroy",
			},
		},
	},
	{Name: "packer", Syntax: Words, Sub: programs{
		{Name: "validate inspect version fmt init fix hcl2_upgrade", Does: Builds},
		{Name: "build", Does: ChangeRemote, Example: "packer build image.pkr.hcl => change_remote packer build"},
		{
			Name: "plugins", Does: ChangeSystem, Operands: texts,
			Example: "packer plugins install github.com/me/plugin => change_system packer plugins",
			Sub:     programs{{Name: "installed required", Does: Nothing}},
		},
	}},
	{
		Name: "ansible ansible-playbook ansible-pull ansible-console", Does: ChangeRemote | RemoteShell, Operands: texts,
		Options: options{
			{"-i --inventory -l --limit", Context}, {"-m --module-name -a --args -e --extra-vars -u --user -t --tags", Text},
			{"--private-key --vault-password-file", List}, {"-b -v -D --diff", 0},
		},
		Example: "ansible-playbook -i prod site.yml => change_remote ansible-playbook prod, remote_shell ansible-playbook",
		Modes:   programs{{Name: "-C --check --syntax-check --list-hosts --list-tasks --list-tags", Does: DryRun}},
	},
	{Name: "ansible-doc ansible-config ansible-inventory ansible-test", Operands: texts},
	{Name: "ansible-galaxy", Syntax: Grouped, Sub: programs{
		{Name: looking + " verify", Operands: texts},
		{Name: "init build", Does: Builds},
		{
			Name: "install download", Given: InstallPackage, Operands: subjects,
			Options: options{{"-r --role-file --requirements-file", Read}, {"-p", Write}},
			Example: "ansible-galaxy install geerlingguy.docker => install_package geerlingguy.docker",
		},
		{Name: "remove", Does: ChangeSystem, Operands: texts, Example: "ansible-galaxy remove => change_system ansible-galaxy remove"},
		{Name: "publish import delete", Does: Publish, Example: "ansible-galaxy publish => publish ansible-galaxy publish"},
	}},
	{
		Name: "salt salt-call salt-ssh puppet chef-client knife", Does: ChangeRemote, Operands: texts,
		Example: "salt '*' state.apply => change_remote salt",
	},
	{Name: "k6 locust artillery", Does: RunUnknown, Operands: texts}, // their scripts say which hosts they load
	{Name: "infracost cue jsonnet ytt opa", Does: Builds},
}
