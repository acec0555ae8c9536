from voxparity.cli import main

main()
