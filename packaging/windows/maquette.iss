; Inno Setup 6. package.py runs it, and gives it Version.

[Setup]
AppId=MaquetteStudio
AppName=Maquette
AppVersion={#Version}
ArchitecturesInstallIn64BitMode=x64compatible
ChangesAssociations=yes
DefaultDirName={autopf}\Maquette
DisableProgramGroupPage=yes
PrivilegesRequired=lowest
UninstallDisplayIcon={app}\Maquette Studio.exe

[InstallDelete]
Type: filesandordirs; Name: "{app}\_internal"

[Files]
Source: "..\..\dist\maquette\*"; DestDir: "{app}"; Flags: ignoreversion recursesubdirs

[Icons]
Name: "{autoprograms}\Maquette"; Filename: "{app}\Maquette Studio.exe"

[Registry]
Root: HKA; Subkey: "Software\Classes\.maquette"; ValueType: string; ValueData: "Maquette.App"; Flags: uninsdeletekey
Root: HKA; Subkey: "Software\Classes\Maquette.App"; ValueType: string; ValueData: "Maquette app"; Flags: uninsdeletekey
Root: HKA; Subkey: "Software\Classes\Maquette.App\shell\open\command"; ValueType: string; ValueData: """{app}\Maquette Studio.exe"" ""%1"""

[Run]
Filename: "{app}\Maquette Studio.exe"; Description: "Start Maquette"; Flags: nowait postinstall skipifsilent
