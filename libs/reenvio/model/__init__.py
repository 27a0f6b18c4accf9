"""What several services share: ids and types, the stored records, accounts, times and errors. No I/O and no clock."""
