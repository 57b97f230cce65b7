import { fullTextOf } from '../../search/full-text';
import type { Session } from '../../session';
import * as tables from '../../tables';
import { SchemaEditor } from '../schema-editor';

const BYTES = { postgres: 'bytea', mysql: 'mediumblob', sqlite: 'blob' };

export async function createMaintenanceTables(sql: Session): Promise<void> {
  const editor = new SchemaEditor(sql);
  const { uuid, name, text, serial } = editor.types;

  await editor.createTable(
    tables.CHECKSUMS,
    `file_hash varchar(255) primary key, sha256 ${name} not null`,
  );

  await editor.createTable(
    tables.FILES,
    `id ${uuid} primary key, name ${text} not null, size bigint not null, job_id ${uuid},
     content_type ${name}, site ${name}, is_offered boolean not null, created_at bigint not null`,
  );
  await editor.createIndex({
    name: 'task_manager_files_job',
    table: tables.FILES,
    columns: 'job_id',
  });
  await editor.createTable(
    tables.FILE_PARTS,
    `file_id ${uuid} not null, start bigint not null, bytes ${BYTES[sql.dialect.name]} not null,
     primary key (file_id, start)`,
  );

  await editor.createTable(
    tables.SEARCH,
    `id ${serial} primary key, content_type ${name} not null, document_id varchar(255) not null,
     locale ${name} not null, sites ${text} not null, version ${name} not null`,
  );
  await editor.createIndex({
    name: 'task_manager_search_entry',
    table: tables.SEARCH,
    columns: 'content_type, document_id, locale',
    unique: true,
  });
  await fullTextOf(sql).create(sql);
}
