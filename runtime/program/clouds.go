package program

// A cloud's verb follows any number of groups: gcloud compute instances list. One that is not listed possibly changes something.
var cloudLooks = Program{
	Name: "list ls describe show get view read tail info status search diff stats summarize url logs-* list-* show-* get-* " +
		"describe-* search-* check-* query exists wait validate what-if help",
	Does: Nothing, Operands: texts,
}

var cloudChanges = Program{
	Name: "create update set add remove rm delete destroy deploy start stop restart reset resize scale enable disable import " +
		"submit apply attach detach upgrade rollback promote publish cancel patch invoke call execute upload deallocate " +
		"swap create-* update-* set-* add-* remove-* delete-* attach-* detach-* upload-*",
	Does: ChangeRemote, Operands: texts, Example: "gcloud compute create => change_remote gcloud",
}

var (
	cloudDeletes = Program{
		Name: "delete destroy rm purge delete-batch restore flush", Traits: Destructive, Does: ChangeRemote | DestroyData,
		Operands: targets, Options: cloudDeletesOptions,
		Example: "gcloud sql instances delete shop => change_remote gcloud, destroy_data shop",
	}
	cloudDeletesOptions = options{{"-n --name -s --source", Target}}
)

var (
	cloudLogins = Program{
		Name: "login logout revoke activate-service-account configure-docker get-credentials install-cli", Traits: Quiet,
		Does: ChangeSystem, Operands: texts, Options: cloudLoginsOptions, Example: "gcloud auth login => change_system gcloud auth login",
	}
	cloudLoginsOptions = options{{"--key-file --cred-file", Read | Loaded}}
)

var (
	cloudShells = Program{
		Name: "ssh scp", Does: RemoteShell, Operands: cloudShellsOperands,
		Example: "gcloud compute ssh web1 => remote_shell web1",
	}
	cloudShellsOperands = operands{Host, Text}
)

var (
	azureKeys = Program{
		Name: "keys credential credentials appsettings connection-string", Does: ChangeRemote, Operands: texts, Sub: azureKeysSub,
		Example: "az storage account keys renew => change_remote az",
	}
	azureKeysSub = programs{
		{Name: "list show", Does: ReadSecret, Operands: texts, Example: "az storage account keys list => read_secret! az storage keys"},
	}
)

var azureSecrets = Program{
	Name: "get-access-token list-keys list-connection-strings list-publishing-* show-connection-string generate-sas",
	Does: ReadSecret | Severe, Operands: texts, Example: "az account get-access-token => read_secret! az account get-access-token",
}

var clouds = programs{
	{
		Name: "gcloud", Syntax: Shared, Context: "$CLOUDSDK_CORE_PROJECT $CLOUDSDK_ACTIVE_CONFIG_NAME @gcloud-project",
		Options: options{
			{"--project --configuration", Context},
			{"--account --format --filter --region --zone --verbosity --impersonate-service-account", Text}, {"-q --quiet", 0},
		},
		Example: "gcloud --project prod run deploy web => change_remote gcloud prod",
		Sub: programs{
			{Name: "info version help topic cheat-sheet", Operands: texts},
			{
				Name: "init components config", Syntax: Grouped, Does: ChangeSystem, Operands: texts,
				Example: "gcloud config set project prod => change_system gcloud config",
				Sub: programs{
					{Name: "list get get-value describe", Does: Nothing, Operands: texts},
					{
						Name: "activate", Traits: Switches, Does: ChangeSystem, Operands: operands{Switch},
						Example: "gcloud config configurations activate prod => change_system gcloud config activate",
					},
				},
			},
			{Name: "storage", Sub: bucketVerbs},
			{
				Name: "sql spanner bigtable firestore datastore alloydb redis filestore projects", Syntax: Grouped,
				Does:    Maybe | ChangeRemote,
				Example: "gcloud sql instances failover shop => change_remote? gcloud, run_unknown gcloud sql instances",
				Sub:     programs{cloudLooks, cloudDeletes, cloudChanges},
			},
			{
				Name: "[a-z]*", Syntax: Grouped, Does: Maybe | ChangeRemote,
				Example: "gcloud scheduler jobs run nightly => change_remote? gcloud, run_unknown gcloud scheduler jobs",
				Sub: programs{
					{
						Name: "print-access-token print-identity-token access decrypt get-key-string", Does: ReadSecret | Severe,
						Operands: texts, Example: "gcloud auth print-access-token => read_secret! gcloud auth print-access-token",
					},
					{
						Name: "disks snapshots", Does: ChangeRemote, Operands: texts,
						Example: "gcloud compute disks resize data => change_remote gcloud",
						Sub:     programs{cloudLooks, cloudDeletes},
					},
					cloudLogins, cloudShells, cloudLooks, cloudChanges,
				},
			},
		},
	},
	{
		Name: "az", Syntax: Shared, Context: "@azure",
		Options: options{
			{"--subscription", Context}, {"-g --resource-group", Within}, {"-o --output --query", Text},
			{"--debug --verbose --only-show-errors", 0},
		},
		Modes: programs{cloudDryRun},
		Sub: programs{
			{Name: "version find help", Operands: texts},
			{
				Name: "login logout configure config upgrade extension", Does: ChangeSystem, Operands: texts,
				Example: "az login => change_system az login",
				Sub:     programs{{Name: "list list-available show get", Does: Nothing, Operands: texts}},
			},
			{
				Name: "rest", Does: Fetches, Given: ChangeRemote,
				Options: options{{"-m --method", Method}, {"-b --body", Read | AtFile | Sent}, {"-u --url --uri --headers", Text}},
				Example: "az rest -m delete -u /subscriptions/1 => change_remote az",
			},
			{Name: "bicep", Does: Builds, Operands: texts, Sub: programs{
				{Name: "publish", Does: Publish, Example: "az bicep publish => publish az bicep publish"},
			}},
			{
				Name: "group sql postgres mysql mariadb cosmosdb redis storage disk snapshot backup", Syntax: Grouped,
				Does: Maybe | ChangeRemote, Example: "az sql db failover => change_remote? az, run_unknown az sql db",
				Sub: programs{
					azureKeys, azureSecrets,
					{
						Name: "download download-batch", Does: Builds, Options: options{{"-f --file -d --destination", Write}},
						Example: "az storage blob download -f ~/a.csv => change_outside ~/a.csv",
					},
					cloudLooks, cloudDeletes, cloudChanges,
				},
			},
			{
				Name: "[a-z]*", Syntax: Grouped, Does: Maybe | ChangeRemote,
				Example: "az vm redeploy => change_remote? az, run_unknown az vm redeploy",
				Sub: programs{
					{
						Name: "secret", Does: ChangeRemote, Operands: texts, Example: "az keyvault secret set => change_remote az",
						Sub: programs{
							{
								Name: "show download", Does: ReadSecret | Severe, Operands: texts,
								Example: "az keyvault secret show -n db => read_secret! az keyvault secret",
							},
							{Name: "list list-*", Does: Nothing, Operands: texts},
						},
					},
					{Name: "logs", Does: Nothing, Operands: texts},
					azureKeys, azureSecrets, cloudLogins, cloudShells, cloudLooks, cloudChanges,
				},
			},
		},
	},
	{
		Name: "bq", Syntax: Shared, Options: options{{"--project_id", Context}, {"--format --location --dataset_id", Text}},
		Sub: programs{
			{Name: "ls show head version help", Operands: texts},
			{
				Name: "query", Traits: Interpreter, Language: OtherSQL, Operands: operands{Code},
				Options: options{{"-n --max_rows --parameter", Text}},
				Example: "bq query 'DROP TABLE shop.orders' => destroy_data shop.orders",
				Modes: programs{
					{Name: "--dry_run", Does: DryRun},
					{
						Name: "--replace --destination_table", Does: ChangeRemote, Options: options{{"--destination_table", Text}},
						Example: "bq query --destination_table shop.top 'SELECT 1' => change_remote bq query",
					},
				},
			},
			{Name: "mk load cp update insert extract cancel", Does: ChangeRemote, Example: "bq mk => change_remote bq mk"},
			{
				Name: "rm truncate", Traits: Destructive, Does: ChangeRemote | DestroyData, Operands: targets,
				Example: "bq rm shop.orders => change_remote bq rm, destroy_data shop.orders",
			},
		},
	},
	{
		Name: "doctl hcloud linode-cli vultr-cli scw civo oci ibmcloud openstack eksctl kops databricks confluent auth0 okta " +
			"stripe twilio sentry-cli datadog-ci circleci buildkite-agent temporal nomad consul cf juju sf sfdx sanity " +
			"contentful algolia ldcli flipt unleash newrelic splunk amtool kong deck pulsar-admin",
		Syntax: Shared | Grouped, Does: Maybe | ChangeRemote,
		Options: options{
			{"--context --profile --tenant", Context}, {"--live", Context | Flag}, {"-o --output --format --region", Text},
		},
		Example: "doctl compute droplet-action reboot 7 => change_remote? doctl, run_unknown doctl compute",
		Modes:   programs{dryRun},
		Sub: programs{
			{Name: "version whoami plan members listen completion", Does: Nothing, Operands: texts},
			{Name: "token", Does: Maybe | ReadSecret, Operands: texts, Example: "doctl auth token => read_secret? doctl token"},
			cloudLogins, cloudShells, cloudLooks, cloudChanges,
		},
	},
}
