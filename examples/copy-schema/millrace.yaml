description: Copies every table of one database to another, with no schema typed by hand.
