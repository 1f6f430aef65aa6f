package program

var mobileTools = programs{
	{
		Name: "swift", Operands: operands{Read | Runs | Last}, Example: "swift ~/notes/a.swift => run_unknown ~/notes/a.swift",
		Sub: programs{
			{Name: "build test run package format"},
			{Name: "package-registry", Sub: programs{
				{Name: "publish", Does: Publish, Example: "swift package-registry publish => publish swift package-registry publish"},
			}},
		},
	},
	{
		Name: "swiftc swiftlint swiftformat swift-format xcodegen tuist xcbeautify xcpretty xcresulttool actool ibtool agvtool " +
			"carthage",
	},
	{
		Name: "xcodebuild", Syntax: Words, Operands: texts,
		Options: options{{"-derivedDataPath -archivePath -exportPath -resultBundlePath", Write}},
		Example: "xcodebuild -derivedDataPath ~/build => change_outside ~/build",
		Modes: programs{
			{
				Name: "-license -runFirstLaunch -downloadPlatform", Does: ChangeSystem,
				Example: "xcodebuild -license => change_system xcodebuild",
			},
		},
	},
	{Name: "xcode-select", Modes: programs{
		{Name: "-s --switch --install -r --reset", Does: ChangeSystem, Example: "xcode-select -s => change_system xcode-select"},
	}},
	{
		Name: "xcrun", Syntax: Words, Operands: command, Options: options{{"--sdk --toolchain -f --find", Text}},
		Example: "xcrun simctl erase all => destroy_data all",
	},
	{Name: "simctl", Operands: texts, Sub: programs{
		{
			Name: "erase delete", Does: DestroyData, Says: "erases the simulator", Operands: targets,
			Example: "simctl erase all => destroy_data all",
		},
	}},
	{Name: "altool notarytool", Modes: programs{
		{
			Name: "submit --upload-app --upload-package --notarize-app", Does: Publish,
			Example: "altool submit app.zip => publish altool",
		},
	}},
	{Name: "pod", Operands: texts, Sub: programs{
		{Name: "trunk repo", Operands: texts, Sub: programs{
			{Name: "push delete deprecate", Does: Publish, Example: "pod trunk push => publish pod trunk push"},
		}},
	}},
	{Name: "fastlane", Operands: tasks, Modes: programs{
		{
			Name: "deliver pilot supply beta release deploy upload_* appstore testflight", Does: Publish,
			Example: "fastlane deliver => publish fastlane",
		},
		{
			Name: "nuke match_nuke", Does: ChangeRemote, Says: "revokes certificates",
			Example: "fastlane match nuke distribution => change_remote fastlane",
		},
	}},
	{Name: "flutter dart", Operands: tasks, Sub: programs{
		{Name: "build test run analyze format fix compile create clean doctor devices emulators gen-l10n logs drive"},
		{
			Name: "upgrade downgrade channel config", Does: ChangeSystem, Operands: texts,
			Example: "flutter upgrade => change_system flutter upgrade",
		},
		{Name: "pub", Operands: texts, Sub: programs{
			{Name: "add", Given: InstallPackage, Operands: subjects, Example: "flutter pub add http => install_package http"},
			{
				Name: "global", Does: ChangeSystem, Operands: texts,
				Example: "flutter pub global activate melos => change_system flutter pub global",
			},
			{Name: "publish", Does: Publish, Example: "flutter pub publish => publish flutter pub publish", Modes: programs{
				shortDryRun,
			}},
		}},
	}},
	{Name: "expo react-native ionic", Operands: tasks, Sub: programs{
		{
			Name: "install add", Given: InstallPackage, Operands: subjects,
			Example: "expo install expo-camera => install_package expo-camera",
		},
		{Name: "publish", Does: Publish, Example: "expo publish => publish expo publish"},
	}},
	{
		Name: "eas", Does: ChangeRemote, Operands: texts, Options: options{{"--profile -e --branch --channel --environment", Context}},
		Example: "eas update --branch production => change_remote eas production",
		Sub: programs{
			{Name: "whoami config diagnostics *:list *:view *:info", Does: Nothing, Operands: texts},
			{Name: "submit", Does: Publish, Example: "eas submit => publish eas submit"},
		},
	},
	{Name: "adb", Options: options{{"-s -t -H -P", Text}, {"-d -e", 0}}, Sub: programs{
		{
			Name: "devices version logcat get-state wait-for-device start-server kill-server forward reverse connect disconnect " +
				"install bugreport",
			Operands: texts,
		},
		{Name: "pull", Operands: operands{Text, Write}, Example: "adb pull /sdcard/a.png ~/a.png => change_outside ~/a.png"},
		{Name: "push", Traits: Stores, Operands: operands{Read | Many, Text}},
		{Name: "shell exec-out", Traits: Elsewhere | Shell, Operands: operands{Joined}, Modes: programs{
			{Name: "getprop dumpsys logcat screencap uiautomator", Operands: texts},
		}},
		{
			Name: "uninstall", Does: DestroyData, Says: "removes the app %s with its data", Operands: targets,
			Example: "adb uninstall com.example.app => destroy_data com.example.app",
		},
		{
			Name: "root remount reboot sideload disable-verity", Does: ChangeSystem, Operands: texts,
			Example: "adb root => change_system adb root",
		},
	}},
	{Name: "pm", Sub: programs{ // Android's, under adb shell
		{Name: "list path dump", Operands: texts},
		{
			Name: "clear uninstall", Does: DestroyData, Says: "removes the data of the app", Operands: targets,
			Example: "adb shell pm clear com.example.app => destroy_data com.example.app",
		},
	}},
	{
		Name: "fastboot", Operands: texts,
		Modes: programs{
			{Name: "-w", Does: DestroyData, Says: "erases the device", Example: "fastboot -w => destroy_data fastboot"},
		},
		Sub: programs{
			{
				Name: "flash flashall erase format update oem flashing", Does: DestroyData, Says: "overwrites the device",
				Operands: texts, Example: "fastboot erase userdata => destroy_data fastboot erase",
			},
		},
	},
	{Name: "emulator aapt aapt2 apksigner zipalign bundletool apkanalyzer maestro"},
	{
		Name: "sdkmanager avdmanager", Does: ChangeSystem, Operands: texts,
		Example: "sdkmanager platform-tools => change_system sdkmanager",
		Modes:   programs{{Name: "--list --list_installed", Does: Nothing | Instead}},
		Sub:     programs{{Name: "list", Does: Nothing, Operands: texts}},
	},
}
